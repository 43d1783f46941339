import { type Patch, patchBetween } from "../../core/document/patch";
import type { Layout } from "../../core/document/records.generated";
import type { Interval } from "../../core/math/interval";
import { itemAt } from "../../core/math/list";
import type { Leg } from "../../core/ride/journey.generated";
import type { Line } from "../../core/ride/line";
import type { BakedTrain } from "../../core/ride/train";
import { type Recorded, Run } from "../../core/traffic/run";
import { type Channel, type ChannelName, channelNames, channels } from "../review/channels";
import { type Job, nextFrame } from "../state/background-tasks";
import { type GraphData, type GraphSeries, sampleChannels } from "./graph-samples";
import type { AxisName } from "./timeline-axis";

/** Some legs of a run that the page has found. */
interface GivenLegs {
  readonly legs: readonly Leg[];
  readonly span: Interval;
}

/** What a `TimelineAxis` needs to choose the span of a run that is yet to be found. */
export interface AxisChoice {
  readonly axisName: AxisName;
  readonly view: Interval | undefined;
  readonly firstLeg: number;
}

export interface SampleRequest {
  /** From the layout of the request before. */
  readonly layout: Patch;
  readonly train: string;
  readonly channels: readonly ChannelName[];
  readonly part: GivenLegs | AxisChoice;
}

/** A leg comes without its phases if they are those of the same leg in the last run. That spares a drag most of the copying. */
type SentLeg = Omit<Leg, "phases"> & Partial<Pick<Leg, "phases">>;

export interface SampleReply {
  readonly series: readonly Omit<GraphSeries, "channel">[];
  /** The run, if the worker was asked to find it and no other train can hold it up. */
  readonly run?: Omit<Recorded, "legs"> & { readonly legs: readonly SentLeg[] };
}

/** Sampling the graphs is most of the work that follows an edit, so this hands it to a worker. With none, it does the work itself. */
export class GraphSampler {
  private send: ((request: SampleRequest) => void) | undefined;
  private lastSent: Layout | undefined;
  /** Those of the last run that came. */
  private lastLegs: readonly Leg[] = [];
  /** Takes the reply to the one request that may be unanswered. */
  private expected: { reply?: SampleReply } | undefined;

  /** Starts to use a worker that has had no request yet. */
  connect(send: (request: SampleRequest) => void): void {
    this.send = send;
  }

  disconnect(): void {
    this.send = undefined;
  }

  receive(reply: SampleReply): void {
    if (reply.run) {
      this.lastLegs = reply.run.legs.map((leg, i) => ({
        ...leg,
        phases: leg.phases ?? itemAt(this.lastLegs, i).phases,
      }));
    }
    if (this.expected) {
      this.expected.reply = reply;
    }
    this.expected = undefined;
  }

  *sample(line: Line, run: Run, graphed: readonly Channel[], span: Interval): Job<GraphSeries[]> {
    const reply = yield* this.ask(line, run.train, graphed, { legs: run.legsAround(span), span });
    return reply ? withChannels(reply, graphed) : yield* sampleChannels(run, graphed, span);
  }

  /**
   * Has the worker find a train's run too. It gives nothing if there is no worker, or if other trains can hold that one
   * up: all their runs would have to come back with it.
   */
  *findAndSample(
    line: Line,
    train: BakedTrain,
    graphed: readonly Channel[],
    axis: AxisChoice,
  ): Job<GraphData | undefined> {
    const reply = yield* this.ask(line, train, graphed, axis);
    if (!reply?.run) {
      return undefined;
    }
    const group: Run[] = [];
    const run = new Run(train, { ...reply.run, legs: this.lastLegs }, group);
    group.push(run);
    return { run, series: withChannels(reply, graphed) };
  }

  private *ask(
    { layout }: Line,
    train: BakedTrain,
    graphed: readonly Channel[],
    part: SampleRequest["part"],
  ): Job<SampleReply | undefined> {
    // A job that was given up may have left a request, and more must not pile up behind that.
    while (this.send && this.expected) {
      yield nextFrame;
    }
    const answer: { reply?: SampleReply } = {};
    if (this.send) {
      const names = graphed.flatMap((channel) => channelNames.filter((name) => channels[name] === channel));
      this.expected = answer;
      this.send({ layout: patchBetween(this.lastSent, layout), train: train.id, channels: names, part });
      this.lastSent = layout;
    }
    while (this.send && !answer.reply) {
      yield nextFrame;
    }
    return answer.reply;
  }
}

function withChannels({ series }: SampleReply, graphed: readonly Channel[]): GraphSeries[] {
  return series.map((each, i) => ({ ...each, channel: itemAt(graphed, i) }));
}
