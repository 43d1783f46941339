import type { Camera } from "../../editor/view/camera";
import { fly } from "../../editor/view/navigation";
import type { Viewport } from "../../render/viewport/viewport";

/** By their place on the keyboard, so that they are under the left hand in any language. */
const flightKeys = ["KeyW", "KeyS", "KeyD", "KeyA", "KeyE", "KeyQ"];
const hurry = 3;
/** A frame that took longer than this many seconds does not fling the camera further. */
const longestStep = 0.1;

/** Flies the camera with WASD, Q and E while the right button is down. Those keys then mean nothing else. */
export class Flight {
  /** Whether a key has moved the camera since the button went down. */
  flown = false;
  private active = false;
  private hurried = false;
  private readonly held = new Set<string>();

  constructor(
    private readonly camera: Camera,
    private readonly viewport: Viewport,
  ) {
    viewport.animate = (seconds) => this.step(seconds);
    window.addEventListener("keydown", (event) => this.key(event), { capture: true });
    window.addEventListener("keyup", (event) => this.key(event), { capture: true });
  }

  start(): void {
    this.active = true;
    this.flown = false;
  }

  stop(): void {
    this.active = false;
    this.held.clear();
  }

  private key(event: KeyboardEvent): void {
    this.hurried = event.shiftKey;
    if (!this.active || !flightKeys.includes(event.code)) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "keydown") {
      this.held.add(event.code);
      this.flown = true;
    } else {
      this.held.delete(event.code);
    }
    this.viewport.redraw();
  }

  private step(seconds: number): boolean {
    if (this.held.size === 0) {
      return false;
    }
    const amount = Math.min(seconds, longestStep) * (this.hurried ? hurry : 1);
    const between = (more: string, less: string) =>
      (Number(this.held.has(more)) - Number(this.held.has(less))) * amount;
    fly(this.camera, between("KeyW", "KeyS"), between("KeyD", "KeyA"), between("KeyE", "KeyQ"));
    return true;
  }
}
