import { effect, signal } from "@preact/signals";
import type { Editor } from "../editing/editor";
import { Overlay } from "../overlay/overlay";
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
  private sceneIsStale = true;
  private request: number | undefined;
  private alarm: ReturnType<typeof setTimeout> | undefined;
  private lastFrameAt: number | undefined;

  constructor(
    readonly element: HTMLElement,
    private readonly editor: Editor,
    { withHandles }: { withHandles: boolean },
  ) {
    const [scene, overlay] = [document.createElement("canvas"), document.createElement("canvas")];
    this.world = new World(scene);
    this.overlay = new Overlay(overlay, editor, withHandles);
    element.prepend(scene, overlay);

    this.resize();
    new ResizeObserver(() => this.resize()).observe(element);
    scene.addEventListener("webglcontextrestored", () => this.redraw());
    this.watch();
  }

  /** Asks for a frame. Any number of calls before it is drawn come to one. */
  redraw(): void {
    this.sceneIsStale = true;
    this.redrawOverlay();
  }

  private redrawOverlay(): void {
    this.request ??= requestAnimationFrame((now) => this.drawFrame(now));
  }

  private watch(): void {
    const { replica, camera, selection, preferences, tools } = this.editor;
    const { showGround, showPylons, showPlatforms, lengthUnit } = preferences;
    const ofScene = [replica.line, replica.rideVersion, camera.version, selection.keys];
    for (const source of [...ofScene, showGround, showPylons, showPlatforms]) {
      source.subscribe(() => this.redraw());
    }
    for (const source of [tools.current, tools.state, tools.pointer, tools.grab, tools.draw.height, lengthUnit]) {
      source.subscribe(() => this.redrawOverlay());
    }
    effect(() => {
      this.element.style.cursor = tools.grab.value?.cursor ?? "";
    });
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.element;
    this.editor.camera.resize(clientWidth, clientHeight);
    this.world.resize(this.editor.camera.width, this.editor.camera.height);
    this.overlay.resize(clientWidth, clientHeight);
    // Resizing clears a canvas, which would flash if it waited for the next frame.
    this.sceneIsStale = true;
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
      this.redraw();
    } else if (Number.isFinite(calm)) {
      this.alarm = setTimeout(() => this.redraw(), Math.min(calm - wakeMargin, longestSleep) * 1000);
    }
  }

  private draw(): void {
    const { line, camera, replica, preferences } = this.editor;
    if (this.sceneIsStale) {
      this.sceneIsStale = false;
      replica.trains.advance();
      this.world.draw({
        line,
        camera,
        trains: replica.trains.all,
        ghost: this.ghost(),
        showGround: preferences.showGround.value,
        showPylons: preferences.showPylons.value,
        showPlatforms: preferences.showPlatforms.value,
      });
      this.frames.value += 1;
    }
    this.overlay.draw();
  }

  private ghost(): Ghost | undefined {
    const { selection, line, activeTrain } = this.editor;
    const found = selection.active?.kind === "station" ? findStation(line, selection.active.id) : undefined;
    return found && activeTrain?.train.track === found.track
      ? { live: activeTrain, station: found.station }
      : undefined;
  }
}
