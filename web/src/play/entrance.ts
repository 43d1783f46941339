// Where a rider appears.

import type { Vec3 } from "../document/records.generated";
import type { Editor } from "../editing/editor";
import { settle } from "../ride/journey";
import { add, distance } from "../ride/vec";
import type { LiveTrain } from "../sync/trains";
import { turned } from "../view/ray";
import { radiansPerDegree } from "../view/rotation";
import type { Body } from "./rider/body";
import { nearestStop, type Stop, spawnAboard, spawnAt, spawnAtStation } from "./rider/spawn";
import type { World } from "./world/world";

/** At what is selected, so that a jump can be tried where it is being built. Failing that, where a train can be boarded. */
export function enterAt(editor: Editor, world: World, seat: number): Body {
  const { target, yaw } = editor.camera.viewpoint;
  const facing = yaw / radiansPerDegree;
  const spot = selectedSpot(editor, facing, world.rules.radius);
  const stop = selectedStop(editor) ?? stopOf(editor.activeTrain) ?? nearestStop(world, target);

  if (!spot && stop) {
    return spawnAtStation(world, stop, seat);
  }
  const position = spot ?? [target[0], target[1], editor.level.heightUnder(target)];
  return spawnAt(world, { car: undefined, position }, facing);
}

/** A group starts at the train: on its platform if it waits for the lever, and otherwise aboard, since it leaves at once. */
export function startAt(world: World, live: LiveTrain | undefined, seat: number): Body | undefined {
  const station = live?.train.track.station(live.journey.stand.station);
  if (!live || !station) {
    return undefined;
  }
  const cars = world.cars.filter(({ base }) => base.train === live.train.id);
  const [nearest] = cars.sort(
    (a, b) => distance(a.frame.position, station.railPoint) - distance(b.frame.position, station.railPoint),
  );
  const waits = station.record.stop === "lever";
  return waits || !nearest
    ? spawnAtStation(world, { track: live.train.track, station }, seat)
    : spawnAboard(nearest, seat);
}

function selectedSpot(editor: Editor, facing: number, radius: number): Vec3 | undefined {
  const { selection, layout } = editor;
  const isSelected = ({ id }: { id: string }) => id === selection.active?.id;
  const block = layout.blocks.find(isSelected);
  const crate = layout.crates.find(isSelected);
  if (block) {
    return add(block.position, [0, 0, block.size[2]]);
  }
  return crate
    ? add(crate.position, turned([-crate.size - 2 * radius, 0, 0], facing))
    : layout.notes.find(isSelected)?.position;
}

function selectedStop({ selection, activeTrack: track }: Editor): Stop | undefined {
  const station = track?.station(selection.ofKind("station").at(-1)?.id);
  return track && station && { track, station };
}

/** Where a train stands, or else where it stops next. */
function stopOf(live: LiveTrain | undefined): Stop | undefined {
  if (!live) {
    return undefined;
  }
  const { track } = live.train;
  const { stand, legs: [leg] = [] } = settle(live.train, live.journey, live.time);
  const station = track.station(leg && leg.depart < live.time ? leg.to : stand.station);
  return station && { track, station };
}
