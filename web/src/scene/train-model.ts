import { type BufferGeometry, Group, type Material, Mesh } from "three";
import type { Wagon } from "../document/records.generated";
import type { State } from "../ride/journey.generated";
import { itemAt } from "../ride/list";
import type { BakedTrain, MutablePose } from "../ride/train";
import { turned } from "../view/ray";
import type { Space } from "./space";
import { wagonBody } from "./wagon-body";
import type { Ends } from "./wagon-outline";

/** The meshes of one train's wagons. */
export class TrainModel extends Group {
  /** Wagons that are alike share a body, by its description. */
  private bodies = new Map<string, BufferGeometry>();
  private builtFrom: Pick<BakedTrain, "record" | "config"> | undefined;
  private readonly poses: MutablePose[] = [];

  constructor(private readonly material: Material) {
    super();
  }

  place(train: BakedTrain, { head, direction }: Pick<State, "head" | "direction">, space: Space): void {
    if (this.builtFrom?.record !== train.record || this.builtFrom.config !== train.config) {
      this.build(train);
    }
    for (const [i, { position, forward, yaw }] of train.poses(head, direction, this.poses).entries()) {
      const wagon = itemAt(this.children, i);
      space.placement(position, forward, turned([1, 0, 0], yaw), wagon.matrix);
      wagon.matrixWorldNeedsUpdate = true;
    }
  }

  /** Frees its bodies. They are made afresh if it is placed again. */
  unload(): void {
    for (const body of this.bodies.values()) {
      body.dispose();
    }
    this.bodies.clear();
    this.builtFrom = undefined;
  }

  private build({ record, config }: BakedTrain): void {
    const old = this.bodies;
    this.bodies = new Map();
    this.builtFrom = { record, config };
    this.clear();

    for (const [i, wagon] of record.wagons.entries()) {
      const style = { ...endsOf(record.wagons, i), livery: record.color, hangOffset: config.hangOffset };
      const description = JSON.stringify([wagon.length, wagon.width, wagon.height, style]);
      const body = this.bodies.get(description) ?? old.get(description) ?? wagonBody(wagon, style);
      this.bodies.set(description, body);

      const mesh = new Mesh(body, this.material);
      mesh.matrixAutoUpdate = false;
      mesh.castShadow = !this.material.transparent;
      this.add(mesh);
    }

    for (const [description, body] of old) {
      if (!this.bodies.has(description)) {
        body.dispose();
      }
    }
  }
}

/** A cab faces the nearer end of the train. Unless it says otherwise, a wagon at an end is one. */
function endsOf(wagons: readonly Wagon[], index: number): Ends {
  const last = wagons.length - 1;
  switch (itemAt(wagons, index).mesh) {
    case "coach":
      return { cabAhead: false, cabBehind: false };
    case "cab":
      return { cabAhead: index <= last / 2, cabBehind: index >= last / 2 };
    case "ground":
      return { cabAhead: true, cabBehind: true };
    default:
      return { cabAhead: index === 0, cabBehind: index === last };
  }
}
