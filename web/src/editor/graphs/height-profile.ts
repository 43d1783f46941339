import { computed, signal } from "@preact/signals";
import { type PointKey, pointKey, sameKey } from "../../core/document/key";
import type { Vec3 } from "../../core/document/records.generated";
import { describeKeys } from "../../core/format/plurals";
import { clamp } from "../../core/math/clamp";
import type { Interval } from "../../core/math/interval";
import type { BakedTrack } from "../../core/ride/track";
import { Gesture } from "../edits/gesture";
import { movablesOf } from "../edits/movable";
import { insertPoint } from "../edits/new-points";
import { handlePickRadius } from "../picking/pick";
import type { Editor } from "../state/editor";
import { snappedOffset } from "../tools/drag-offset";
import { MoveDrag } from "../tools/move-drag";
import { PointerStateMachine } from "../tools/pointer-state";
import { type Drag, type Pointer, type PointerTarget, refusedDrag } from "../tools/tool";
import { type Pixel, pixelsBetween } from "../view/camera";
import { Chart } from "./chart";

interface ProfilePoint extends Pixel {
  readonly key: PointKey;
  readonly position: Vec3;
}

/** Room for the scales and the stations' names, in pixels. */
const margins = { left: 56, right: 24, top: 28, bottom: 24 };
/** In centimetres. A level line is not blown up until its rounding shows. */
const minHeight = 2000;
const whole: Interval = { min: 0, max: 1 };

/** The active track's height against its distance, in which points are selected and dragged up and down. */
export class HeightProfile extends PointerStateMachine<PointKey> {
  readonly size = signal({ width: 1000, height: 200 });
  /** The range, in pixels, that a drag on empty space is selecting. */
  readonly band = signal<Interval | undefined>(undefined);
  readonly chart = computed((): Chart => this.frozenChart.value ?? this.fit(this.editor.activeTrack));

  /** The part of the track that is in view, in shares of its length. */
  private readonly window = signal(whole);
  /** The chart is frozen during a drag, since rescaling it would move the point away from the pointer. */
  private readonly frozenChart = signal<Chart | undefined>(undefined);

  constructor(private readonly editor: Editor) {
    super();
  }

  get points(): ProfilePoint[] {
    const track = this.editor.activeTrack;
    const chart = this.chart.value;
    return (track?.record.points ?? []).flatMap(({ id, position }, i) => {
      const distance = track?.curve.knotDistance(i) ?? 0;
      const { x, y } = chart.pixelOf(distance, position[2]);
      const isInView = x > chart.area.x - 1 && x < chart.area.x + chart.area.width + margins.right;
      return track && isInView ? [{ key: pointKey(track.id, id), position, x, y }] : [];
    });
  }

  /** Scales the view about a pixel, and slides it by so many. */
  zoom(factor: number, about: Pixel, slide: number): void {
    const { min, max } = this.window.value;
    const { x, width } = this.chart.value.area;
    const share = clamp((about.x - x) / width, 0, 1);
    const span = clamp((max - min) * factor, 1e-4, 1);
    const from = clamp(min + share * (max - min - span) + (slide / width) * span, 0, 1 - span);
    this.window.value = { min: from, max: from + span };
  }

  protected targetAt(pointer: Pointer): PointerTarget<PointKey> {
    const { selection } = this.editor;
    const near = this.points.filter((point) => pixelsBetween(point, pointer) < handlePickRadius);
    const [point] = near.sort((a, b) => pixelsBetween(a, pointer) - pixelsBetween(b, pointer));
    if (!point) {
      return { cursor: "default", drag: () => this.selectBand(pointer), doubleClick: () => this.insertAt(pointer) };
    }
    const click = () => (pointer.shift ? selection.toggle(point.key) : selection.set([point.key]));
    return {
      hit: point.key,
      cursor: "ns-resize",
      click,
      drag: () => (this.editor.locked ? refusedDrag(this.editor) : this.dragHeight(point, pointer)),
    };
  }

  private fit(track: BakedTrack | undefined): Chart {
    const { left: x, right, top: y, bottom } = margins;
    const { width, height } = this.size.value;
    const area = { x, y, width: Math.max(width - x - right, 1), height: Math.max(height - y - bottom, 1) };
    const length = track?.curve.length ?? 0;
    const across = { min: this.window.value.min * length, max: this.window.value.max * length };

    const steps = 200;
    const heights = Array.from({ length: steps + 1 }, (_, step) => {
      return track?.curve.positionAt(across.min + ((across.max - across.min) * step) / steps)[2] ?? 0;
    });
    const [lowest, highest] = [Math.min(...heights), Math.max(...heights)];
    const low = lowest > 0 && lowest < 2 * minHeight ? 0 : lowest;
    const spare = Math.max(0.15 * (highest - low), (minHeight - highest + low) / 2);
    return new Chart(area, across, { min: low - (low === 0 ? spare / 3 : spare), max: highest + spare });
  }

  private dragHeight({ key, position }: ProfilePoint, pressedAt: Pointer): Drag {
    const { editor } = this;
    const chart = this.chart.value;
    if (!editor.selection.has(key)) {
      editor.selection.set([key]);
    }
    const keys = editor.selection.points;
    const offsetAt = (pointer: Pointer): Vec3 => [0, 0, Math.round(chart.upAt(pointer) - chart.upAt(pressedAt))];
    const gesture = new Gesture(editor, `Move ${describeKeys(keys)}`);
    const snapped = snappedOffset(offsetAt, position, editor.snapping);
    const drag = new MoveDrag(gesture, movablesOf(editor.layout, keys), snapped);

    this.frozenChart.value = chart;
    const end = (how: "finish" | "cancel") => () => {
      this.frozenChart.value = undefined;
      drag[how]();
    };
    return { move: (pointer) => drag.move(pointer), finish: end("finish"), cancel: end("cancel") };
  }

  private selectBand(pressedAt: Pointer): Drag {
    const { selection } = this.editor;
    const before = selection.keys.value;
    const { points } = this;
    const finish = () => {
      this.band.value = undefined;
    };
    const move = ({ x }: Pointer) => {
      const band = { min: Math.min(x, pressedAt.x), max: Math.max(x, pressedAt.x) };
      const inside = points.filter((point) => point.x >= band.min && point.x <= band.max).map(({ key }) => key);
      const kept = pressedAt.shift ? before.filter((key) => !inside.some((other) => sameKey(key, other))) : [];
      this.band.value = band;
      // With nothing selected, the profile would turn to the first track.
      selection.set(inside.length > 0 ? [...kept, ...inside] : before);
    };
    const cancel = () => {
      finish();
      selection.set(before);
    };
    return { move, finish, cancel };
  }

  private insertAt(pixel: Pixel): void {
    const { activeTrack: track, preferences } = this.editor;
    const distance = this.chart.value.acrossAt(pixel);
    if (!track || !(distance > 0 && distance < track.curve.length)) {
      return;
    }
    const onRail = this.chart.value.pixelOf(distance, track.curve.positionAt(distance)[2]);
    if (pixelsBetween(onRail, pixel) < handlePickRadius) {
      insertPoint(this.editor, track, distance, preferences.insertKeepsShape.value);
    }
  }
}
