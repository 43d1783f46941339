import { patched } from "../../core/document/patch";
import type { Layout } from "../../core/document/records.generated";
import { runToEnd } from "../../core/math/generator";
import type { Interval } from "../../core/math/interval";
import type { Leg } from "../../core/ride/journey.generated";
import { bakeLine, type Line } from "../../core/ride/line";
import { Run } from "../../core/traffic/run";
import { findRuns } from "../../core/traffic/unattended";
import { type ChannelName, channels } from "../review/channels";
import type { SampleReply, SampleRequest } from "./graph-sampler";
import { sampleChannel } from "./graph-samples";
import { TimelineAxis } from "./timeline-axis";

/** Answers a `GraphSampler` in the worker. It keeps its own copy of the layout, and bakes only what each request changes. */
export class SampleResponder {
  private line: Line | undefined;
  private lastLegs: readonly Leg[] = [];

  answer({ layout, train: id, channels: names, part }: SampleRequest): SampleReply {
    this.line = bakeLine(patched(this.line?.layout, layout) as Layout, this.line);
    const train = this.line.train(id);
    if (!train) {
      throw new Error(`the graphs' copy of the layout has no train ${id}`);
    }

    if ("legs" in part) {
      const { legs, span } = part;
      const given = new Run(train, { legs, delays: [], hold: undefined, jam: undefined, until: span.max }, []);
      return { series: sample(given, names, span) };
    }

    const run = runToEnd(findRuns(this.line)).get(id);
    if (run?.group.length !== 1) {
      return { series: [] };
    }
    const { delays, hold, jam, until, leadIn, roundTrip } = run;
    const legs = run.legs.map((leg, i) =>
      leg.phases === this.lastLegs[i]?.phases ? { ...leg, phases: undefined } : leg,
    );
    this.lastLegs = run.legs;
    const { times } = new TimelineAxis(run, part.axisName, part.view, part.firstLeg);
    return { series: sample(run, names, times), run: { legs, delays, hold, jam, until, leadIn, roundTrip } };
  }
}

function sample(run: Run, names: readonly ChannelName[], span: Interval): SampleReply["series"] {
  return names.map((name) => {
    const { times, values } = runToEnd(sampleChannel(run, channels[name], span));
    return { times, values };
  });
}
