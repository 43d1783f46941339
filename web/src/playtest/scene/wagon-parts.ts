import type { BufferGeometry } from "three";
import type { Vec3, Wagon } from "../../core/document/records.generated";
import { add, scale, sub } from "../../core/math/vec";
import { type Corner, GeometryBuilder } from "../../render/scene/geometry-builder";
import { palette } from "../../render/scene/palette";
import { metresPerUnit, toSceneVector } from "../../render/scene/scene-space";
import { type BodyStyle, type Face, runningGear, shellOf } from "../../render/scene/wagon-body";
import { type Cabin, ceilingShare, type Side, sides } from "../world/cabin";

/** All the door leaves on one side that slide the same way. */
export interface DoorLeaves {
  readonly side: Side;
  readonly way: Side;
  /** How far they slide, in metres. */
  readonly travel: number;
  readonly geometry: BufferGeometry;
}

/** The built-in wagon taken apart, so that it can be seen into and walked into. In metres, like `wagonBody`. */
export interface WagonParts {
  readonly outside: BufferGeometry;
  readonly inside: BufferGeometry;
  readonly glass: BufferGeometry;
  readonly gear: BufferGeometry;
  readonly leaves: readonly DoorLeaves[];
}

export function partsOf(wagon: Wagon, cabin: Cabin, style: BodyStyle): WagonParts {
  const [outside, inside, glass] = [new GeometryBuilder(), new GeometryBuilder(), new GeometryBuilder()];
  const faces = shellOf(wagon, style);

  for (const { corners, color, normals } of faces.filter(({ slides }) => !slides)) {
    if (color === palette.glass) {
      glass.face(corners, color, normals);
    } else {
      outside.face(corners, color, normals);
      inside.face(corners.toReversed(), color === palette.gear ? palette.cabinFloor : color);
    }
  }
  addInterior(inside, wagon, cabin, style.trainColor);

  return {
    outside: outside.geometry(),
    inside: inside.geometry(),
    glass: glass.geometry(),
    gear: runningGear(wagon, style),
    leaves: sides.flatMap((side) => sides.map((way) => leavesOf(faces, cabin, side, way))),
  };
}

export function disposeParts({ leaves, ...rest }: WagonParts): void {
  for (const geometry of [...Object.values(rest), ...leaves.map(({ geometry }) => geometry)]) {
    geometry.dispose();
  }
}

function addInterior(builder: GeometryBuilder, wagon: Wagon, cabin: Cabin, trainColor: string): void {
  const { length, width, height } = wagon;
  const box = (from: Corner, to: Corner, color: string) =>
    builder.box(toSceneVector(from).toArray(), toSceneVector(to).toArray(), color);
  const solid = (middle: Vec3, size: Vec3, color: string) =>
    box(sub(middle, scale(size, 0.5)), add(middle, scale(size, 0.5)), color);

  for (const { middle, size } of cabin.benches) {
    const cushion = size[2] / 4;
    solid(add(middle, [0, 0, (size[2] - cushion) / 2]), [size[0], size[1], cushion], trainColor);
    solid(middle, [0.94 * size[0], 0.7 * size[1], 0.9 * size[2]], palette.gear);
  }
  solid(cabin.pedestal.middle, cabin.pedestal.size, palette.gear);

  for (const [from, to] of cabin.doors) {
    box([from, -width / 2, -4], [to, width / 2, 0.4], palette.deckEdge);
  }
  const lamp = ceilingShare * height;
  box(
    [-0.33 * length, -0.06 * width, lamp + 0.07 * height],
    [0.33 * length, 0.06 * width, lamp + 0.09 * height],
    "#fffbe8",
  );
}

function leavesOf(faces: readonly Face[], { doors }: Cabin, side: Side, way: Side): DoorLeaves {
  const isOwn = ({ corners }: Face) => {
    const [x, , z] = scale(corners.reduce(add), 1 / corners.length / metresPerUnit);
    const [from, to] = doors.find(([start, end]) => x > start && x < end) ?? [0, 0];
    return Math.sign(z) === side && Math.sign(x - (from + to) / 2) === way;
  };

  const builder = new GeometryBuilder();
  const leaves = faces.filter((face) => face.slides && face.color !== palette.glass && isOwn(face));
  for (const { corners, color, normals } of leaves) {
    builder.face(corners, color, normals);
    builder.face(corners.toReversed(), color);
  }
  const [from, to] = doors[0] ?? [0, 0];
  return { side, way, travel: ((to - from) / 2) * metresPerUnit, geometry: builder.geometry() };
}
