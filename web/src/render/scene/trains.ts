import { Group, MeshBasicMaterial, MeshPhongMaterial } from "three";
import type { BakedStation } from "../../core/ride/track";
import type { Cabin } from "../../editor/view/ride-cameras";
import type { LiveTrain } from "../../sync/live-trains";
import type { Library } from "../assets/asset-loader";
import { palette } from "./palette";
import type { Space } from "./space";
import { TrainModel } from "./train-model";
import { WagonShapes } from "./wagon-shapes";

/** A train as it would stand at a station. */
export interface Ghost {
  readonly live: LiveTrain;
  readonly station: BakedStation;
}

/** Every train where it is now, and a ghost of one at the selected station. */
export class Trains extends Group {
  private readonly paint = new MeshPhongMaterial({ vertexColors: true, shininess: 60, emissive: "#22262b" });
  private readonly models = new Map<string, { model: TrainModel; refreshes: number }>();
  private readonly shapes = new WagonShapes();
  private readonly ghost: TrainModel;

  constructor(private readonly library: Pick<Library, "get">) {
    super();
    // It is pushed back a little, so that a real train in the same place hides it cleanly.
    const pushedBack = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 4 };
    const mist = new MeshBasicMaterial({ color: palette.ghost, transparent: true, opacity: 0.45, ...pushedBack });
    this.ghost = new TrainModel(mist, library, this.shapes);
    this.add(this.ghost);
  }

  update(trains: readonly LiveTrain[], ghost: Ghost | undefined, space: Space, cabin?: Cabin): void {
    for (const { train, state, rolls, refreshes } of trains) {
      const entry = this.models.get(train.id) ?? this.enter(train.id);
      if (entry.refreshes !== refreshes) {
        entry.refreshes = refreshes;
        entry.model.unload();
      }
      entry.model.visible = train.track.record.points.length > 0;
      entry.model.place(train, { ...state, rolls, cabin: cabin?.train === train.id ? cabin.wagon : undefined }, space);
    }
    if (this.models.size > trains.length) {
      this.dropAllBut(new Set(trains.map(({ train }) => train.id)));
    }

    this.ghost.visible = ghost !== undefined;
    if (ghost) {
      const { train, state } = ghost.live;
      this.ghost.place(
        train,
        { head: train.markOf(ghost.station, state.direction), direction: state.direction },
        space,
      );
    }
  }

  private enter(id: string): { model: TrainModel; refreshes: number } {
    const entry = { model: new TrainModel(this.paint, this.library, this.shapes), refreshes: 0 };
    this.models.set(id, entry);
    this.add(entry.model);
    return entry;
  }

  private dropAllBut(ids: ReadonlySet<string>): void {
    for (const [id, { model }] of this.models) {
      if (!ids.has(id)) {
        model.unload();
        this.remove(model);
        this.models.delete(id);
      }
    }
  }
}
