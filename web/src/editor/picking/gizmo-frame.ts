import { findRecord, isKind, isPoint, type PointKey } from "../../core/document/key";
import { type Basis, basisOf, worldBasis } from "../../core/math/rotation";
import { cross, length, type MutableVec3, normalize, upAxis } from "../../core/math/vec";
import type { Line } from "../../core/ride/line";
import { horizontalDirection } from "../../core/spline/heading";
import { type Movable, middleOf } from "../edits/movable";
import { tangentsOf } from "../edits/tangents";
import { axes, type GizmoFrame } from "./gizmo";

export type GizmoMode = "move" | "rotate" | "scale";

/**
 * Moving is along the world's axes, and so is turning or scaling a group about its middle.
 * One thing alone is turned and scaled along its own axes, and only in the ways that it can be.
 */
export function gizmoFrameFor(mode: GizmoMode, movables: readonly Movable[], line: Line): GizmoFrame | undefined {
  const origin = middleOf(movables);
  const key = movables.length === 1 ? movables[0]?.key : undefined;
  if (!origin || !key || mode === "move") {
    return origin && { origin, basis: worldBasis, axes };
  }

  if (isPoint(key)) {
    return { origin, basis: alongRail(line, key), axes: mode === "rotate" ? axes : [0] };
  }
  if (isKind(key, "block")) {
    const basis = basisOf([0, 0, findRecord(line.layout, key)?.yaw ?? 0]);
    return { origin, basis, axes: mode === "rotate" ? [2] : axes };
  }
  if (key.kind === "crate") {
    return { origin, basis: worldBasis, axes: mode === "rotate" ? [2] : [] };
  }
  return key.kind === "backdrop" ? { origin, basis: worldBasis, axes: mode === "rotate" ? axes : [] } : undefined;
}

/** Along the tangent, level across it, and straight up: the axes of roll, pitch and heading. */
function alongRail(line: Line, key: PointKey): Basis {
  const { arrive = worldBasis[0], leave = worldBasis[0] } = tangentsOf(line, key) ?? {};
  const tangent = [leave, arrive].find((candidate) => length(candidate) > 0) ?? worldBasis[0];
  const heading: MutableVec3 = [1, 0, 0];
  horizontalDirection(tangent, heading);
  return [normalize(tangent), cross(upAxis, heading), upAxis];
}
