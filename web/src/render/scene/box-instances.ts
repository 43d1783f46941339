import { Matrix4, Vector3 } from "three";
import type { BoxBuilder } from "../../editor/level/box-builder";
import { emptyChunk, floatsPerInstance, type InstanceChunk } from "./instance-batch";
import { type SceneSpace, toSceneVector } from "./scene-space";

const matrix = new Matrix4();
const stretch = new Vector3();

/** Gives the matrix that scales and places a centred unit shape as each box. */
export function chunkOfBoxes({ all }: Pick<BoxBuilder, "all">, space: SceneSpace): InstanceChunk {
  const chunk = all.length > 0 ? new Float32Array(all.length * floatsPerInstance) : emptyChunk;
  for (const [i, { middle, basis, size }] of all.entries()) {
    space.oriented(middle, basis, matrix).scale(toSceneVector(size, stretch));
    matrix.toArray(chunk, i * floatsPerInstance);
  }
  return chunk;
}
