import type { Vec3 } from "../document/records.generated";

/** Drops the noise that converting units leaves in the last digits. */
export function roundOff(value: number): number {
  return Number(value.toFixed(6)) + 0;
}

/** Rounds to a millionth of a centimetre: short in a file, and too fine to show in the curvature. */
export function roundOffVector([x, y, z]: Vec3): Vec3 {
  return [roundOff(x), roundOff(y), roundOff(z)];
}
