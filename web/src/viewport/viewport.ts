import { computed, effect, signal } from "@preact/signals";
import type { Editor } from "../editing/editor";
import { Overlay } from "../overlay/overlay";
import { lacksGraphicsCard, settlingTime, Thrift } from "../scene/thrift";
import type { Ghost } from "../scene/trains";
import { World } from "../scene/world";
import { findStation } from "../view/extent";

/** Timers are late more often than early, so the loop wakes a little before a train is due to leave. */
const wakeMargin = 0.03;
/** An hour, in seconds. Browsers fire a much longer timer at once. */
const longestSleep = 3600;

/** The two canvases, and the loop that draws them only while something changes. */
export class Viewport {
  /** Counts the frames in which the scene was drawn. */
  readonly frames = signal(0);
  readonly world: World;
  /** Runs before each frame, and says whether it needs another. */
  animate: (seconds: number) => boolean = () => false;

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
    this.world = new World(scene, thrifty);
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

  private redrawTrains(): void {
    this.stale = this.stale === "world" ? "world" : "trains";
    this.redrawOverlay();
  }

  private redrawOverlay(): void {
    this.request ??= requestAnimationFrame((now) => this.drawFrame(now));
  }

  private watch(): void {
    const { replica, camera, selection, preferences, tools } = this.editor;
    const { showGround, showPylons, showPlatforms, lengthUnit } = preferences;
    const ofScene = [replica.line, camera.version, computed(() => this.ghostPlace())];
    replica.rideVersion.subscribe(() => this.redrawTrains());
    for (const source of [...ofScene, showGround, showPylons, showPlatforms]) {
      source.subscribe(() => this.redraw());
    }
    for (const source of [
      selection.keys,
      tools.current,
      tools.state,
      tools.pointer,
      tools.grab,
      tools.draw.height,
      lengthUnit,
    ]) {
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
    const animating = this.animate((now - (this.lastFrameAt ?? now)) / 1000);
    this.request = undefined;
    this.draw();

    clearTimeout(this.alarm);
    const calm = this.editor.replica.trains.timeToMotion();
    const goesOn = animating || calm <= wakeMargin;
    this.lastFrameAt = goesOn ? now : undefined;
    if (goesOn) {
      this.redrawTrains();
    } else if (Number.isFinite(calm)) {
      this.alarm = setTimeout(() => this.redrawTrains(), Math.min(calm - wakeMargin, longestSleep) * 1000);
    }
  }

  private draw(): void {
    if (this.stale !== "nothing") {
      this.drawScene(this.stale === "world");
      this.stale = "nothing";
    }
    this.overlay.draw();
  }

  private drawScene(worldChanged: boolean): void {
    const { line, camera, replica, preferences } = this.editor;
    replica.trains.advance();
    const picture = {
      line,
      camera,
      trains: replica.trains.all,
      ghost: this.ghost(),
      showGround: preferences.showGround.value,
      showPylons: preferences.showPylons.value,
      showPlatforms: preferences.showPlatforms.value,
    };
    const effort = this.thrift?.effort(worldChanged, picture.trains, camera) ?? { rough: false };
    this.world.draw(picture, effort);
    this.frames.value += 1;

    clearTimeout(this.sharpening);
    this.sharpening = effort.rough ? setTimeout(() => this.redrawTrains(), settlingTime) : undefined;
  }

  private ghost(): Ghost | undefined {
    const { selection, line, activeTrain } = this.editor;
    const found = selection.active?.kind === "station" ? findStation(line, selection.active.id) : undefined;
    return found && activeTrain?.train.track === found.track
      ? { live: activeTrain, station: found.station }
      : undefined;
  }

  /** Changes when the ghost moves. */
  private ghostPlace(): number | undefined {
    const ghost = this.ghost();
    return ghost?.live.train.markOf(ghost.station, ghost.live.state.direction);
  }
}
