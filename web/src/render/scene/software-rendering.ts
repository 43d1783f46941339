import type { Vec3 } from "../../core/document/records.generated";
import { itemAt } from "../../core/math/list";
import { cornersOf } from "../../core/math/oriented-box";
import { scale, sub } from "../../core/math/vec";
import type { Camera } from "../../editor/view/camera";
import type { Rectangle } from "../../editor/view/labels";
import type { LiveTrain } from "../../sync/live-trains";
import { sunward } from "./daylight";

/** Whether WebGL is drawn by the processor, as in a virtual machine or over a remote desktop. */
export function lacksGraphicsCard(): boolean {
  const context = document.createElement("canvas").getContext("webgl2");
  const names = context?.getExtension("WEBGL_debug_renderer_info");
  const renderer = String(context?.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER));
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return /SwiftShader|llvmpipe|softpipe|Basic Render/i.test(renderer);
}

/** How a frame is to be drawn. */
export interface Effort {
  /** At half the resolution. */
  readonly rough: boolean;
  /** Only this part of it. The rest stays as it was. */
  readonly area?: Rectangle;
}

/** Changes that come closer together than this, in milliseconds, are a drag or a flight. */
export const settlingTime = 400;
/** Round a wagon's box, in centimetres, for its hangers and its sway. */
const bodyMargin = 150;
const pixelMargin = 6;

/**
 * Without a graphics card, every pixel counts. While only trains move, only they are
 * drawn again. While everything moves, it is drawn roughly, and then once more in full.
 */
export class Thrift {
  private changedAt = Number.NEGATIVE_INFINITY;
  private rough = false;
  private trainsWere: Rectangle | undefined;

  effort(worldChanged: boolean, trains: readonly LiveTrain[], camera: Camera): Effort {
    const now = performance.now();
    const unsettled = now - this.changedAt < settlingTime;
    const wasRough = this.rough;
    const before = this.trainsWere;

    this.rough = unsettled && (worldChanged || wasRough);
    this.changedAt = worldChanged ? now : this.changedAt;
    this.trainsWere = areaOf(trains, camera);

    const canPatch = !worldChanged && this.rough === wasRough && before && this.trainsWere;
    return { rough: this.rough, area: canPatch && this.trainsWere ? union(before, this.trainsWere) : undefined };
  }
}

/** The pixels that trains and their shadows may touch, unless one of them reaches behind the camera. */
function areaOf(trains: readonly LiveTrain[], camera: Camera): Rectangle | undefined {
  let area: Rectangle | undefined;
  for (const corner of trains.flatMap(cornersOfTrain)) {
    for (const position of [corner, sub(corner, scale(sunward, corner[2] / sunward[2]))]) {
      const { x, y, depth } = camera.project(position);
      if (depth <= 0) {
        return undefined;
      }
      const spot = { x: x - pixelMargin, y: y - pixelMargin, width: 2 * pixelMargin, height: 2 * pixelMargin };
      area = union(area ?? spot, spot);
    }
  }
  return area;
}

function cornersOfTrain({ train, state }: LiveTrain): Vec3[] {
  return train.poses(state.head, state.direction).flatMap(({ position, forward, yaw }, i) => {
    const { length, width, height } = itemAt(train.record.wagons, i);
    const tallness = Math.max(height, train.config.hangOffset);
    const slope = Math.abs(forward[2]);
    const below = bodyMargin + (slope * length) / 2;
    const size: Vec3 = [length + 2 * (bodyMargin + slope * tallness), width + 2 * bodyMargin, tallness + 2 * below];
    return cornersOf({ position: sub(position, [0, 0, below]), size, yaw });
  });
}

function union(a: Rectangle, b: Rectangle): Rectangle {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}
