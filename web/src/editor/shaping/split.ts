import { newId } from "../../core/document/key";
import type { Line } from "../../core/ride/line";
import type { BakedTrack } from "../../core/ride/track";
import { openTrack } from "./close-and-open-loop";
import { fit } from "./fit-sketch";
import type { Planned } from "./plan";
import { Stretch } from "./rail-mapping";
import { rearrange } from "./remap";
import { sketchOf } from "./sketch";
import { Names } from "./unique-names";

/** Cuts a track at a point, which both parts get. The later part is a new track. One cut only opens a loop. */
export function splitTrack(line: Line, track: BakedTrack, index: number): Planned {
  const { record } = track;
  if (record.closed) {
    return openTrack(line, track, index);
  }

  const sketch = sketchOf(track);
  const cut = sketch[index];
  const lastIndex = sketch.length - 1;
  if (!cut || index === 0 || index === lastIndex) {
    return { problem: "A track can be split only at a point between its ends" };
  }

  const name = new Names(line.layout.tracks).claim(record.name);
  const blank = { ...record, id: newId(), name, points: [] };
  const earlier = fit(record, [...sketch.slice(0, index), { point: cut.point, arrive: cut.arrive }]);
  const later = fit(blank, [{ point: cut.point, leave: cut.leave }, ...sketch.slice(index + 1)]);

  const stretches = [
    new Stretch(track, earlier, { count: index }),
    new Stretch(track, later, { first: index, count: lastIndex - index }),
  ];
  return rearrange(line, stretches, `Split off ${name}`);
}
