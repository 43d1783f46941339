import { type BufferGeometry, MeshLambertMaterial } from "three";
import type { Crate } from "../../core/document/records.generated";
import { type OrientedBox, orientedBoxOf } from "../../core/math/oriented-box";
import { boxOfCrate } from "../../editor/view/record-bounds";
import { type Corner, GeometryBuilder } from "./geometry-builder";
import { chunkOfBoxes, InstanceBatch } from "./instance-batch";
import { palette } from "./palette";
import type { SceneSpace } from "./scene-space";

// As shares of a crate's edge. Each layer is a little further out than the one under it.
const half = { core: 0.445, planks: 0.46, brace: 0.485, battens: 0.5 };
const battenWidth = 0.13;
const plankGap = 0.014;
const plankCount = 4;

/** All crates, in one draw call. */
export class Crates extends InstanceBatch {
  private shown: { source: readonly unknown[]; space: SceneSpace } | undefined;

  constructor() {
    super(unitCrate(), new MeshLambertMaterial({ vertexColors: true }));
  }

  /** Shows the layout's crates, or a playtest's loose ones instead. Those move, so they are always rebuilt. */
  update(crates: readonly Crate[], loose: readonly OrientedBox[] | undefined, space: SceneSpace): void {
    if (!loose && this.shown?.source === crates && this.shown.space === space) {
      return;
    }
    this.shown = { source: loose ?? crates, space };
    const boxes = loose ?? crates.map((crate) => orientedBoxOf(boxOfCrate(crate)));
    this.show([chunkOfBoxes(boxes, space)]);
  }
}

/** A cube with an edge of 1, about its middle. */
function unitCrate(): BufferGeometry {
  const builder = new GeometryBuilder();
  builder.box([-half.core, -half.core, -half.core], [half.core, half.core, half.core], palette.crateGap);
  addPlanks(builder);
  addBattens(builder);
  for (let quarter = 0; quarter < 4; quarter++) {
    addBrace(builder, quarter);
  }
  return builder.geometry();
}

/** Each plank runs right through the crate, so one box shows on four walls, or on the lid and the base. */
function addPlanks(builder: GeometryBuilder): void {
  const inner = half.battens - battenWidth;
  const pitch = (2 * inner) / plankCount;
  for (let i = 0; i < plankCount; i++) {
    const from = -inner + i * pitch + plankGap / 2;
    const to = from + pitch - plankGap;
    const color = i % 2 === 0 ? palette.cratePlank : palette.cratePlankDark;
    builder.box([-half.planks, from, -half.planks], [half.planks, to, half.planks], color);
    builder.box([-inner, -half.planks, from], [inner, half.planks, to], color);
  }
}

function addBattens(builder: GeometryBuilder): void {
  const outer = half.battens;
  const inner = outer - battenWidth;
  const ends = [
    [-outer, -inner],
    [inner, outer],
  ] as const;
  for (const [a0, a1] of ends) {
    for (const [b0, b1] of ends) {
      builder.box([a0, -outer, b0], [a1, outer, b1], palette.crateBatten);
      builder.box([-inner, a0, b0], [inner, a1, b1], palette.crateRail);
      builder.box([a0, b0, -inner], [a1, b1, inner], palette.crateRail);
    }
  }
}

/** The batten across one wall, from corner to corner. Its ends are hidden in the frame. */
function addBrace(builder: GeometryBuilder, quarter: number): void {
  const [cos, sin] = [Math.cos((quarter * Math.PI) / 2), Math.sin((quarter * Math.PI) / 2)];
  const onWall = (across: number, y: number, out: number): Corner => [
    across * cos + out * sin,
    y,
    out * cos - across * sin,
  ];
  const reach = half.battens - battenWidth;
  const spread = battenWidth * 0.65;
  const outline = (out: number): [Corner, Corner, Corner, Corner] => [
    onWall(-reach, -reach - spread, out),
    onWall(reach, reach - spread, out),
    onWall(reach, reach + spread, out),
    onWall(-reach, -reach + spread, out),
  ];

  const [front, back] = [outline(half.brace), outline(half.core)];
  builder.face(front, palette.crateBatten);
  builder.face([back[0], back[1], front[1], front[0]], palette.crateGap);
  builder.face([back[2], back[3], front[3], front[2]], palette.crateRail);
}
