import { batch, computed, effect, signal } from "@preact/signals";
import type { Vec3 } from "../../core/document/records.generated";
import type { Viewpoint } from "../view/camera";
import type { Editor } from "./editor";

/** In milliseconds. Someone who does not answer a group start is not waited for any longer. */
const invitationTime = 30_000;

/** The editor's side of a playtest: whether this tab is in one. All the rest is in ../play, which loads on entering. */
export class Playtest {
  readonly active = signal(false);
  /** Where the rider's head is, for those who go on editing. */
  whereabouts: Vec3 | undefined;
  /** Where the editor's camera was, and will be again. */
  parked: Viewpoint | undefined;

  /** The number of a group start that waits for this tab to join. */
  readonly invitation = computed(() => {
    const { crew, people } = this.editor.replica;
    const isAwaited = crew.value?.members.some(({ id }) => id === people.you.value?.id);
    return isAwaited && !this.active.value ? crew.value?.call : undefined;
  });

  constructor(private readonly editor: Editor) {}

  /** Turns down each invitation that goes unanswered. */
  watchInvitations(): void {
    effect(() => {
      const timer = this.invitation.value === undefined ? undefined : setTimeout(() => this.leave(), invitationTime);
      return () => clearTimeout(timer);
    });
  }

  /** A playtest is of the present layout and the live ride, seen through the rider's own eyes. */
  enter(): void {
    const { history, review, camera, cameras, tools, dialog, menuAt } = this.editor;
    batch(() => {
      tools.cancel();
      history.close();
      review.playback.leave();
      cameras.use("free");
      dialog.value = undefined;
      menuAt.value = undefined;
      this.parked = camera.viewpoint;
      this.active.value = true;
    });
  }

  /** It also turns down an invitation. */
  leave(): void {
    const { replica, camera } = this.editor;
    replica.act({ do: "leave" });
    camera.set(this.parked ?? {});
    this.parked = undefined;
    this.whereabouts = undefined;
    this.active.value = false;
  }

  gather(): void {
    this.editor.replica.act({ do: "gather" });
    if (!this.active.value) {
      this.enter();
    }
  }
}
