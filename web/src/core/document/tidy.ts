/** Drops the noise that converting units leaves in the last digits. */
export function tidy(value: number): number {
  return Number(value.toFixed(6)) + 0;
}
