import { computed, effect, signal } from "@preact/signals";
import { findStation } from "../../core/ride/line";
import type { AssetStatus } from "../../editor/level/assets";
import type { Editor } from "../../editor/state/editor";
import { trainsToDraw } from "../../editor/view/drawn-trains";
import type { LabelSpace } from "../../editor/view/labels";
import { Overlay } from "../overlay/overlay";
import type { Pen } from "../overlay/pen";
import { Library } from "../scene/assets/library";
import { lacksGraphicsCard, settlingTime, Thrift } from "../scene/software-rendering";
import type { Ghost } from "../scene/trains";
import { type Picture, World } from "../scene/world";

/** Timers are late more often than early, so the loop wakes a little before a train is due to leave. */
const wakeMargin = 0.03;
/** An hour, in seconds. Browsers fire a much longer timer at once. */
const longestSleep = 3600;

const isReady = ({ stage }: AssetStatus) => stage === "ready";

/** Whoever has taken the viewport over, as a playtest does. */
export interface Director {
  /** Runs in each frame, after the trains have moved, and says whether anything else is to be seen anew. */
  advance(seconds: number): boolean;
  /** What it shows otherwise than the editor would. */
  picture(): Partial<Picture>;
  drawOverlay(pen: Pen, space: LabelSpace): void;
}

/** The two canvases, and the loop that draws them only while something changes. */
export class Viewport {
  /** Counts the frames in which the scene was drawn. */
  readonly frames = signal(0);
  readonly world: World;
  /** Runs before each frame, and says whether it needs another. */
  animate: (seconds: number) => boolean = () => false;

  private director: Director | undefined;
  private readonly overlay: Overlay;
  private readonly thrift: Thrift | undefined;
  /** What must be drawn again, besides the overlay. */
  private stale: "nothing" | "trains" | "world" = "world";
  private sharpening: ReturnType<typeof setTimeout> | undefined;
  private request: number | undefined;
  private alarm: ReturnType<typeof setTimeout> | undefined;
  private lastFrameAt: number | undefined;

  constructor(
    readonly element: HTMLElement,
    private readonly editor: Editor,
    { withHandles }: { withHandles: boolean },
  ) {
    const [scene, overlay] = [document.createElement("canvas"), document.createElement("canvas")];
    const thrifty = lacksGraphicsCard();
    this.thrift = thrifty ? new Thrift() : undefined;
    this.world = new World(scene, new Library(editor), thrifty);
    this.overlay = new Overlay(overlay, editor, { withHandles, thrifty });
    element.prepend(scene, overlay);

    this.resize();
    new ResizeObserver(() => this.resize()).observe(element);
    scene.addEventListener("webglcontextrestored", () => this.redraw());
    this.watch();
  }

  /** Asks for a frame. Any number of calls before it is drawn come to one. */
  redraw(): void {
    this.stale = "world";
    this.redrawOverlay();
  }

  /** Hands the camera and every frame to a director, or with none, back to the editor. */
  direct(director: Director | undefined): void {
    this.director = director;
    this.lastFrameAt = undefined;
    this.redraw();
  }

  private redrawTrains(): void {
    this.stale = this.stale === "world" ? "world" : "trains";
    this.redrawOverlay();
  }

  private redrawOverlay(): void {
    this.request ??= requestAnimationFrame((now) => this.drawFrame(now));
  }

  private watch(): void {
    const { replica, camera, cameras, level, selection, preferences, tools, debug, driftMeter, following } =
      this.editor;
    const { review, findings } = this.editor;
    const { showPylons, showPlatforms } = preferences;
    const loadedCount = computed(() => [...level.assets.statuses.value.values()].filter(isReady).length);
    const ofLayout = [replica.line, level.cut, loadedCount, computed(() => this.ghostPlace()), review.coat];
    const ofView = [camera.version, cameras.mode, computed(() => following.peer?.camera), showPylons, showPlatforms];
    const ofHand = [selection.keys, tools.current, tools.state, tools.pointer, tools.grab];
    const ofTools = [tools.draw.height, tools.measure.from, tools.measure.to, tools.shaper.preview];
    const ofLabels = [level.assets.statuses, debug.set, replica.role, replica.people.others];
    const ofUnits = [preferences.lengthUnit, preferences.speedUnit];
    const ofFindings = [findings.listed, findings.open, findings.pointedAt, findings.fixes.preview];
    const ofReview = [review.pointed, preferences.colouring];
    const shownDrift = computed(() => debug.shows("Monorail.DebugNet") && driftMeter.readings.value);

    for (const source of [replica.rideVersion, review.playback.active, review.playback.running, review.playback.time]) {
      source.subscribe(() => this.redrawTrains());
    }
    // A ride camera follows the selection to another train or station.
    selection.keys.subscribe(() => cameras.riding && this.redraw());
    for (const source of [...ofLayout, ...ofView]) {
      source.subscribe(() => this.redraw());
    }
    for (const source of [...ofHand, ...ofTools, ...ofLabels, ...ofUnits, ...ofFindings, ...ofReview, shownDrift]) {
      source.subscribe(() => this.redrawOverlay());
    }
    effect(() => {
      this.element.style.cursor = tools.grab.value?.cursor ?? "";
    });
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.element;
    this.editor.camera.resize(clientWidth, clientHeight);
    this.overlay.resize(clientWidth, clientHeight);
    // Resizing clears a canvas, which would flash if it waited for the next frame.
    this.draw();
  }

  private drawFrame(now: number): void {
    const { trains, cameras, following, company } = this.editor;
    const seconds = (now - (this.lastFrameAt ?? now)) / 1000;
    // The trains move first, so that a camera which rides with one is never a frame behind it.
    trains.advance();
    if (this.director) {
      this.drawDirected(this.director, now, seconds);
      return;
    }
    const catchingUp = following.advance(seconds);
    const animating = (cameras.riding ? cameras.follow(seconds) : this.animate(seconds)) || catchingUp;
    const gliding = company.glide(seconds);
    this.request = undefined;
    this.draw();

    clearTimeout(this.alarm);
    const calm = trains.timeToMotion();
    const goesOn = animating || calm <= wakeMargin;
    this.lastFrameAt = goesOn || gliding ? now : undefined;
    if (gliding) {
      this.redrawOverlay();
    }
    if (goesOn) {
      this.redrawTrains();
    } else if (Number.isFinite(calm)) {
      this.alarm = setTimeout(() => this.redrawTrains(), Math.min(calm - wakeMargin, longestSleep) * 1000);
    }
  }

  /** Keys are read in every frame, but the scene is still drawn only when it changes. */
  private drawDirected(director: Director, now: number, seconds: number): void {
    if (director.advance(seconds)) {
      this.redraw();
    } else if (this.editor.trains.timeToMotion() === 0) {
      this.redrawTrains();
    }
    this.request = undefined;
    this.lastFrameAt = now;
    this.redrawOverlay();
    this.draw();
  }

  private draw(): void {
    if (this.stale !== "nothing") {
      this.drawScene(this.stale === "world");
      this.stale = "nothing";
    }
    this.overlay.draw(this.director?.drawOverlay.bind(this.director));
  }

  private drawScene(worldChanged: boolean): void {
    const { line, camera, cameras, level, trains, review, preferences } = this.editor;
    const picture = {
      line,
      camera,
      trains: trainsToDraw(trains.all, camera.viewpoint.target),
      coat: review.coat.value,
      ghost: this.ghost(),
      cabin: cameras.cabin,
      blocks: level.blocks.value,
      cut: level.cut.value,
      showGround: !line.layout.hideGround,
      showPylons: preferences.showPylons.value,
      showPlatforms: preferences.showPlatforms.value,
      ...this.director?.picture(),
    };
    const effort = this.thrift?.effort(worldChanged, picture.trains, camera) ?? { rough: false };
    this.world.draw(picture, effort);
    this.frames.value += 1;

    clearTimeout(this.sharpening);
    this.sharpening = effort.rough ? setTimeout(() => this.redrawTrains(), settlingTime) : undefined;
  }

  private ghost(): Ghost | undefined {
    const { selection, line, shownTrain, cameras } = this.editor;
    const key = cameras.riding ? undefined : selection.active;
    const found = key?.kind === "station" ? findStation(line, key.id) : undefined;
    return found && shownTrain?.train.track === found.track ? { live: shownTrain, station: found.station } : undefined;
  }

  /** Changes when the ghost moves. */
  private ghostPlace(): number | undefined {
    const ghost = this.ghost();
    return ghost?.live.train.markOf(ghost.station, ghost.live.state.direction);
  }
}
