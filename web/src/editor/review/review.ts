import { batch, computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Interval } from "../../core/math/interval";
import { sameItems } from "../../core/math/list";
import type { Line } from "../../core/ride/line";
import type { Spot } from "../../core/ride/path";
import type { BakedTrain } from "../../core/ride/train";
import { tick } from "../../core/traffic/constants.generated";
import type { Run } from "../../core/traffic/run";
import { findRuns, findRunUntil } from "../../core/traffic/unattended";
import { GraphSampler } from "../graphs/graph-sampler";
import { type GraphData, graphDataOf } from "../graphs/graph-samples";
import { type AxisName, axisNames, TimelineAxis } from "../graphs/timeline-axis";
import { BackgroundTask, type Job, type TaskRunner } from "../state/background-tasks";
import type { Editor } from "../state/editor";
import { type ChannelName, channelNames, channels } from "./channels";
import { groupSpanOf } from "./group-span";
import { type FoundRuns, latestRuns } from "./latest-runs";
import { timeInRun } from "./live-playhead";
import { timesAtSpot } from "./passing-times";
import { Playback } from "./playback";
import { type RailColors, railColorsOf } from "./rail-colors";

/** What the rail shows: a channel's colours, or else the findings on a plain rail. */
export type Coloring = ChannelName | "findings";

/** A step back from just after a departure or an arrival passes over it, or a playing review could never get by. */
const stepBackSlack = 0.5;
/** A step looks at this many legs to either side. */
const legsStepped = 8;

/** The state of the ride review, which the timeline, the timetable and the viewport share. */
export class Review {
  readonly playback: Playback;
  readonly graphSampler = new GraphSampler();
  /** Every train's unattended run. */
  readonly found: ReadonlySignal<FoundRuns>;
  /** The rail's colours, while it is coloured by a channel. */
  readonly railColors: ReadonlySignal<RailColors | undefined>;
  readonly graphData: ReadonlySignal<GraphData | undefined>;
  readonly late: Readonly<Record<"railColors" | "graphData", ReadonlySignal<boolean>>>;
  /** The part of the axis that the timeline is zoomed to. */
  readonly view = signal<Interval | undefined>(undefined);
  /** The leg at which a long run's timeline begins, while it is not zoomed. */
  readonly firstLegShown = signal(0);
  /** The time that the pointer is at, while it is over the graphs. */
  readonly hoveredTime = signal<number | undefined>(undefined);
  /** While a start delay is dragged, the chart follows the trains only as far as is in view, and so keeps up. */
  readonly isDraggingStart = signal(false);

  private readonly subject = computed(() => this.editor.line.train(this.editor.activeTrain?.train.id ?? ""));
  private lastRidden: Line | undefined;
  /** The line as of the last edit that affected a train. */
  private readonly ridden = computed(() => {
    const { line } = this.editor;
    this.lastRidden = this.lastRidden && sameItems(this.lastRidden.trains, line.trains) ? this.lastRidden : line;
    return this.lastRidden;
  });

  constructor(
    private readonly editor: Editor,
    private readonly taskRunner: TaskRunner,
  ) {
    this.found = latestRuns(this.ridden, taskRunner);
    this.playback = new Playback(editor.replica, this.found, () => this.run);
    const coloringTask = this.whileWatched(() => this.railColorsJob());
    const graphTask = this.whileWatched(() => this.graphDataJob());
    this.railColors = coloringTask.result;
    this.graphData = graphTask.result;
    this.late = { railColors: coloringTask.late, graphData: graphTask.late };

    // A zoom and a loop are on one train's run, and mean nothing on another's. The chart of all trains has one clock.
    computed(() => this.train?.id).subscribe((id) => {
      this.view.value = untracked(() => (this.axisName === "trains" ? this.view.value : undefined));
      this.playback.loop.value = undefined;
      if (id === undefined) {
        this.playback.leave();
      }
    });
  }

  /** The train under review. Subscribers are notified when it is edited, but not when it moves. */
  get train(): BakedTrain | undefined {
    return this.subject.value;
  }

  /** That train's run. On a busy line it may for a while be the one from before an edit, or be missing. */
  get run(): Run | undefined {
    return this.train && this.found.value.runs.get(this.train.id);
  }

  get coloring(): Coloring {
    const chosen = this.editor.preferences.coloring.value;
    return channelNames.find((name) => name === chosen) ?? "findings";
  }

  get graphs(): ChannelName[] {
    const chosen = this.editor.preferences.graphs.value.split(" ");
    return channelNames.filter((name) => chosen.includes(name));
  }

  get axisName(): AxisName {
    const chosen = this.editor.preferences.graphAxis.value;
    return axisNames.find((name) => name === chosen) ?? "time";
  }

  axisOf(run: Run): TimelineAxis {
    return new TimelineAxis(run, this.axisName, this.view.value, this.firstLegShown.value);
  }

  /** The playhead's time: the reviewed moment, or else the one that matches the live ride. It may be in a later round trip. */
  timeOn(run: Run): number {
    const { activeTrain, replica } = this.editor;
    if (this.playback.active.value) {
      return this.playback.now();
    }
    return activeTrain?.train.id === run.train.id ? timeInRun(run, activeTrain, replica.clock.now()) : 0;
  }

  /** The hovered time on the graphs, or else each time at which the train's middle passes the hovered spot of rail. */
  hoveredTimes(run: Run): number[] {
    const pointed = this.hoveredTime.value;
    if (pointed !== undefined) {
      return [pointed];
    }
    const spot = this.hoveredSpot(run.train);
    return spot ? timesAtSpot(run, spot) : [];
  }

  playOrPause(): void {
    const { playback, run } = this;
    if (playback.playing) {
      playback.pause();
    } else if (run) {
      playback.play(this.timeOn(run));
    }
  }

  /** Plays the leg that the playhead is on from its start, again and again, or stops doing so. */
  toggleLoop(): void {
    const { playback, run } = this;
    batch(() => {
      if (playback.loop.value !== undefined) {
        playback.loop.value = undefined;
      } else if (run) {
        playback.play(run.leg(run.indexAt(this.timeOn(run)))?.depart ?? 0);
        playback.loopHere();
      }
    });
  }

  /** Goes to the next departure or arrival, or to the one before. */
  step(by: 1 | -1): void {
    const { playback, run } = this;
    if (run) {
      const now = this.timeOn(run);
      const end = groupSpanOf(run).duration + (run.roundTrip ? -tick : tick);
      const index = run.indexAt(now);
      const near = Array.from({ length: 2 * legsStepped + 1 }, (_, i) => run.leg(index - legsStepped + i) ?? []).flat();
      const times = near.flatMap(({ depart, arrive }) => [depart, arrive]).filter((time) => time < end);
      const before = now - (playback.playing ? stepBackSlack * playback.rate.value : 0);
      playback.seek((by > 0 ? times.find((time) => time > now) : times.findLast((time) => time < before)) ?? 0);
    }
  }

  toggleGraph(name: ChannelName): void {
    const { graphs } = this;
    if (this.axisName === "trains") {
      this.useAxis("time");
    }
    const shown = graphs.includes(name) ? graphs.filter((other) => other !== name) : [...graphs, name];
    this.editor.preferences.graphs.value = shown.join(" ");
  }

  /** Changes the axis, and keeps the same part of the run in view. */
  useAxis(name: AxisName): void {
    const { run } = this;
    const times = run && this.view.value && this.axisOf(run).times;
    batch(() => {
      this.editor.preferences.graphAxis.value = name;
      if (run && times) {
        const axis = this.axisOf(run);
        this.view.value = { min: axis.placeOf(times.min), max: axis.placeOf(times.max) };
      }
    });
  }

  private hoveredSpot({ network }: BakedTrain): Spot | undefined {
    const hit = this.editor.tools.target.value?.hit;
    if (hit?.part === "point") {
      const track = network.track(hit.key.track);
      return track && { track, distance: track.curve.knotDistance(track.pointIndex(hit.key.id) ?? 0) };
    }
    return hit?.part === "rail" ? hit : undefined;
  }

  private railColorsJob(): Job<RailColors> | undefined {
    const { coloring } = this;
    return coloring === "findings" ? undefined : railColorsOf(this.editor.line, channels[coloring], this.train);
  }

  private graphDataJob(): Job<GraphData | undefined> | undefined {
    const { axisName, train, graphSampler } = this;
    // A fix that changes a config shows nowhere but in the graphs.
    const line = this.editor.findings.fixes.preview.value ?? this.ridden.value;
    const view = this.view.value;
    const firstLeg = this.firstLegShown.value;
    const graphed = this.graphs.map((name) => channels[name]);
    const until = this.isDraggingStart.value ? view?.max : undefined;

    // A drag has the run found again and again, so then the worker does that too.
    const asksWorkerForRun = () =>
      this.editor.tools.drag && axisName !== "trains" && this.graphData.peek()?.run.group.length === 1;

    function* job(id: string): Job<GraphData | undefined> {
      const baked = line.train(id);
      if (baked && asksWorkerForRun()) {
        const data = yield* graphSampler.findAndSample(line, baked, graphed, { axisName, view, firstLeg });
        if (data) {
          return data;
        }
      }
      const run = until === undefined ? (yield* findRuns(line)).get(id) : yield* findRunUntil(line, id, until);
      return run && (yield* graphDataOf(line, new TimelineAxis(run, axisName, view, firstLeg), graphed, graphSampler));
    }
    return train && job(train.id);
  }

  /** A task whose job is done again whenever what it was made from changes, but only while its result is shown. */
  private whileWatched<T>(jobOf: () => Job<T> | undefined): BackgroundTask<T> {
    let stop: (() => void) | undefined;
    const task: BackgroundTask<T> = new BackgroundTask(this.taskRunner, {
      watched: () => {
        stop = effect(() => {
          const job = jobOf();
          untracked(() => (job ? task.start(job) : task.clear()));
        });
      },
      unwatched: () => stop?.(),
    });
    return task;
  }
}
