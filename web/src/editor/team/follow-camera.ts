import { signal } from "@preact/signals";
import { radiansPerDegree, wrapDegrees } from "../../core/math/rotation";
import { distance, lerp } from "../../core/math/vec";
import type { Peer, PeerCamera } from "../../sync/messages.generated";
import type { Editor } from "../state/editor";
import { clampViewpoint } from "../view/camera";
import { smoothingTime } from "../view/camera-animation";

/** A turn, or a move as a share of the camera's distance, that is under half a pixel. */
const minVisibleChange = 3e-4;

/** Keeps the camera where someone else has theirs, until the designer takes it back. */
export class FollowCamera {
  /** The id of the person who is followed. It is kept while they reconnect. */
  readonly leader = signal<string | undefined>(undefined);

  constructor(private readonly editor: Editor) {}

  get peer(): Peer | undefined {
    const id = this.leader.value;
    return id === undefined ? undefined : this.editor.replica.presence.others.value.get(id);
  }

  start(id: string): void {
    this.editor.tools.use("move");
    this.leader.value = id;
  }

  stop(): void {
    this.leader.value = undefined;
  }

  /** Brings the camera closer to theirs, and says whether it has further to go. */
  advance(seconds: number): boolean {
    const theirs = this.peer?.camera;
    if (!theirs) {
      return false;
    }
    this.editor.rideCameras.useSeat(theirs.seat);
    return !this.editor.rideCameras.riding && this.easeTowards(theirs, 1 - Math.exp(-seconds / (2 * smoothingTime)));
  }

  private easeTowards(theirs: PeerCamera, share: number): boolean {
    const { camera } = this.editor;
    const own = camera.viewpoint;
    const goal = clampViewpoint({ ...theirs, roll: 0 });

    const turn = wrapDegrees((goal.yaw - own.yaw) / radiansPerDegree) * radiansPerDegree;
    const [tilt, zoom] = [goal.pitch - own.pitch, Math.log(goal.distance / own.distance)];
    const left = Math.hypot(turn, tilt, zoom, distance(goal.target, own.target) / goal.distance);
    if (left > minVisibleChange) {
      camera.set({
        target: lerp(own.target, goal.target, share),
        yaw: own.yaw + turn * share,
        pitch: own.pitch + tilt * share,
        distance: own.distance * Math.exp(zoom * share),
        orthographic: goal.orthographic,
      });
    } else if (left > 0 || goal.orthographic !== own.orthographic) {
      camera.set(goal);
    }
    return left > minVisibleChange;
  }
}
