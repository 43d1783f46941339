import { type Camera as Lens, type Scene, WebGLRenderer } from "three";
import { clamp } from "../../core/math/clamp";
import type { Camera } from "../../editor/view/camera";
import { palette } from "./palette";
import type { Effort } from "./software-rendering";

/** Sharper screens cost four times the pixels for little that the eye can see. */
const mostPixelRatio = 2;

/** The canvas that the scene is drawn on. It throws at once where there is no WebGL. */
export class Screen {
  readonly renderer: WebGLRenderer;
  private size = "";

  constructor(
    canvas: HTMLCanvasElement,
    private readonly thrifty: boolean,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, preserveDrawingBuffer: thrifty });
    this.renderer.shadowMap.enabled = true;
    this.renderer.localClippingEnabled = true;
    this.renderer.setClearColor(palette.horizon);
  }

  show(scene: Scene, lens: Lens, { width, height }: Camera, { rough, area }: Effort): void {
    const { renderer } = this;
    const ratio = rough ? 0.5 : Math.min(devicePixelRatio, this.thrifty ? 1 : mostPixelRatio);
    const size = `${width} ${height} ${ratio}`;
    if (size !== this.size) {
      this.size = size;
      renderer.setDrawingBufferSize(width, height, ratio);
    }

    renderer.setScissorTest(area !== undefined);
    if (area) {
      const [left, right] = [clamp(area.x, 0, width), clamp(area.x + area.width, 0, width)];
      const [top, bottom] = [clamp(area.y, 0, height), clamp(area.y + area.height, 0, height)];
      renderer.setScissor(left, height - bottom, right - left, bottom - top);
    }
    renderer.render(scene, lens);
  }
}
