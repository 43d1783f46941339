import { batch, computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Span } from "../../core/math/interval";
import type { BakedTrack } from "../../core/ride/track";
import type { BakedTrain } from "../../core/ride/train";
import { type Run, runOf } from "../../core/traffic/run";
import { type Sheet, sheetOf } from "../graphs/graph-samples";
import { Axis, type AxisName } from "../graphs/timeline-axis";
import { type Job, type Scheduler, Task } from "../state/background-tasks";
import type { Editor } from "../state/editor";
import { type ChannelName, channelNames, channels } from "./channels";
import { timeInRun } from "./live-playhead";
import { timesAtDistance } from "./passing-times";
import { Playback } from "./playback";
import { type Coat, coatOf } from "./rail-colors";

/** What the rail shows: a channel's colours, or else the findings on a plain rail. */
export type Colouring = ChannelName | "findings";

/** A step back from just after a departure or an arrival passes over it, or a playing review could never get by. */
const stepBackSlack = 0.5;

/** What the timeline, the timetable and the viewport share about the ride that is looked over. */
export class Review {
  readonly playback: Playback;
  /** The rail's colours, while it is coloured by a channel. */
  readonly coat: ReadonlySignal<Coat | undefined>;
  readonly sheet: ReadonlySignal<Sheet | undefined>;
  readonly late: Readonly<Record<"coat" | "sheet", ReadonlySignal<boolean>>>;
  /** The part of the axis that the graphs are zoomed to. */
  readonly view = signal<Span | undefined>(undefined);
  /** The time that the pointer is at, while it is over the graphs. */
  readonly pointed = signal<number | undefined>(undefined);

  private readonly subject = computed(() => this.editor.line.train(this.editor.activeTrain?.train.id ?? ""));

  constructor(
    private readonly editor: Editor,
    private readonly scheduler: Scheduler,
  ) {
    this.playback = new Playback(editor.replica, () => this.run);
    const [coating, graphing] = [this.whileWatched(() => this.coatJob()), this.whileWatched(() => this.sheetJob())];
    this.coat = coating.result;
    this.sheet = graphing.result;
    this.late = { coat: coating.late, sheet: graphing.late };

    // A zoom and a loop are on one train's run, and mean nothing on another's.
    computed(() => this.train?.id).subscribe((id) => {
      this.view.value = undefined;
      this.playback.loop.value = undefined;
      if (id === undefined) {
        this.playback.leave();
      }
    });
  }

  /** The train that is reviewed. Whoever asks is told when it is edited, but not when it merely moves. */
  get train(): BakedTrain | undefined {
    return this.subject.value;
  }

  get run(): Run | undefined {
    return this.train && runOf(this.train);
  }

  get colouring(): Colouring {
    const chosen = this.editor.preferences.colouring.value;
    return channelNames.find((name) => name === chosen) ?? "findings";
  }

  get graphs(): ChannelName[] {
    const chosen = this.editor.preferences.graphs.value.split(" ");
    return channelNames.filter((name) => chosen.includes(name));
  }

  get axisName(): AxisName {
    return this.editor.preferences.graphAxis.value === "distance" ? "distance" : "time";
  }

  axisOf(run: Run): Axis {
    return new Axis(run, this.axisName, this.view.value);
  }

  /** Where the playhead is on a run: at the moment under review, or else at the like of the live one. */
  timeOn(run: Run): number {
    const { activeTrain, replica } = this.editor;
    if (this.playback.active.value) {
      return run.folded(this.playback.now());
    }
    return activeTrain ? timeInRun(run, activeTrain, replica.clock.now()) : 0;
  }

  /** The pointer's times: that under it on the graphs, or each at which the train's middle is under it on the rail. */
  pointedTimes(run: Run): number[] {
    const pointed = this.pointed.value;
    const distance = this.pointedDistance(run.train.track);
    if (pointed !== undefined) {
      return [pointed];
    }
    return distance === undefined ? [] : timesAtDistance(run, distance);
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
      const times = run.legs.flatMap(({ depart, arrive }) => [depart, arrive]);
      const before = now - (playback.playing ? stepBackSlack * playback.rate.value : 0);
      playback.seek((by > 0 ? times.find((time) => time > now) : times.findLast((time) => time < before)) ?? 0);
    }
  }

  toggleGraph(name: ChannelName): void {
    const { graphs } = this;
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

  private pointedDistance(track: BakedTrack): number | undefined {
    const hit = this.editor.tools.grab.value?.hit;
    if (hit?.part === "point" && hit.key.track === track.id) {
      return track.curve.knotDistance(track.pointIndex(hit.key.id) ?? 0);
    }
    return hit?.part === "rail" && hit.track.id === track.id ? hit.distance : undefined;
  }

  private coatJob(): Job<Coat> | undefined {
    const { colouring } = this;
    return colouring === "findings" ? undefined : coatOf(this.editor.line, channels[colouring], this.train);
  }

  private sheetJob(): Job<Sheet> | undefined {
    const { axisName } = this;
    // A fix that changes a config shows nowhere but in the graphs.
    const train = this.editor.findings.fixes.preview.value?.train(this.train?.id ?? "") ?? this.train;
    const view = this.view.value;
    const graphed = this.graphs.map((name) => channels[name]);
    return train && sheetOf(train, graphed, (run) => new Axis(run, axisName, view).times);
  }

  /** A task whose job is done again whenever what it was made from changes, but only while its result is shown. */
  private whileWatched<T>(jobOf: () => Job<T> | undefined): Task<T> {
    let stop: (() => void) | undefined;
    const task: Task<T> = new Task(this.scheduler, {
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
