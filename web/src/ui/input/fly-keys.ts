import type { Camera } from "../../editor/view/camera";
import { fly } from "../../editor/view/navigation";
import type { Viewport } from "../../render/viewport/viewport";

/** These are physical key codes, so that they are under the left hand in any keyboard layout. */
const flyKeyCodes = ["KeyW", "KeyS", "KeyD", "KeyA", "KeyE", "KeyQ"];
const shiftSpeedFactor = 3;
/** A frame counts as at most this many seconds, so that a slow one does not make the camera jump. */
const maxStepTime = 0.1;

/** Flies the camera with WASD, Q and E while the right button is down. Those keys then mean nothing else. */
export class FlyKeys {
  /** Whether a key has moved the camera since the button went down. */
  hasFlown = false;
  private active = false;
  private isShiftDown = false;
  private readonly held = new Set<string>();

  constructor(
    private readonly camera: Camera,
    private readonly viewport: Viewport,
  ) {
    viewport.stepFlyKeys = (seconds) => this.step(seconds);
    window.addEventListener("keydown", (event) => this.key(event), { capture: true });
    window.addEventListener("keyup", (event) => this.key(event), { capture: true });
  }

  start(): void {
    this.active = true;
    this.hasFlown = false;
  }

  stop(): void {
    this.active = false;
    this.held.clear();
  }

  private key(event: KeyboardEvent): void {
    this.isShiftDown = event.shiftKey;
    if (!this.active || !flyKeyCodes.includes(event.code)) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "keydown") {
      this.held.add(event.code);
      this.hasFlown = true;
    } else {
      this.held.delete(event.code);
    }
    this.viewport.redraw();
  }

  private step(seconds: number): boolean {
    if (this.held.size === 0) {
      return false;
    }
    const amount = Math.min(seconds, maxStepTime) * (this.isShiftDown ? shiftSpeedFactor : 1);
    const between = (more: string, less: string) =>
      (Number(this.held.has(more)) - Number(this.held.has(less))) * amount;
    fly(this.camera, between("KeyW", "KeyS"), between("KeyD", "KeyA"), between("KeyE", "KeyQ"));
    return true;
  }
}
