import { computed, effect, untracked } from "@preact/signals";
import { type Key, listNames } from "../../core/document/key";
import type { Vec3 } from "../../core/document/records.generated";
import { pointAlong } from "../../core/math/ray";
import { distance, lerp } from "../../core/math/vec";
import type { Peer, Key as PeerKey } from "../../sync/messages.generated";
import type { Presence } from "../../sync/presence";
import { waitForSignal } from "../../sync/wait-for-signal";
import { pick } from "../picking/pick";
import type { Editor } from "../state/editor";
import { smoothingTime } from "../view/camera-animation";
import { emptySpotAt } from "../view/navigation";
import { guestName, identity, isGuest } from "./identity";

/** As in base.css. None is an axis's colour, a finding's or the accent. */
const colors = ["#ff8ad8", "#9d8cff", "#c6f76d", "#ffa866", "#7df0c8", "#fff48a", "#c9a27e", "#d8dee9"];

/** In characters of JSON, which even at three bytes each stay within the server's limit. */
const selectionBudget = 20_000;

export function colorOf({ color }: Pick<Peer, "color">): string {
  return colors[color % colors.length] ?? "#ffffff";
}

/** Shows the other people in the layout, and shares this tab's presence with them. */
export class Collaborators {
  /** Where each cursor is drawn. It eases towards the last position that was received. */
  readonly cursors = new Map<string, Vec3>();

  private readonly sharedSelection = computed(() => {
    let size = 0;
    return this.editor.selection.keys.value.filter((key) => {
      size += size > selectionBudget ? 0 : JSON.stringify(key).length;
      return size <= selectionBudget;
    });
  });

  constructor(private readonly editor: Editor) {}

  get others(): Peer[] {
    return [...this.editor.replica.presence.others.value.values()];
  }

  /** What someone has selected. Another browser may name a kind that this one does not know. */
  selectionOf({ selection = [], away }: Peer): Key[] {
    const isKnown = (key: PeerKey): key is Key => key.kind === "point" || Object.hasOwn(listNames, key.kind);
    return away ? [] : selection.filter(isKnown);
  }

  /** Sends this tab's cursor, selection and camera to the others whenever they change. */
  sharePresence(): void {
    const { replica, tools, camera, following } = this.editor;
    effect(() => {
      for (const source of [identity().name, tools.pointer, camera.version, this.sharedSelection, following.leader]) {
        source.value;
      }
      untracked(() => replica.presence.publish(() => this.presence()));
    });
  }

  /** Prompts a guest for their name once someone else is there to see it. A guest name that is taken is replaced. */
  async promptForName(): Promise<void> {
    const { name } = identity();
    const { presence } = this.editor.replica;
    // A user's other tabs have the same colour, which tells them from other people.
    const strangers = computed(() => this.others.filter(({ color }) => color !== presence.you.value?.color));
    const taken = strangers.value.map((peer) => peer.name);
    if (isGuest(name.value) && taken.includes(name.value)) {
      name.value = guestName(taken);
    }

    await waitForSignal(strangers, ({ length }) => length > 0);
    // A playtest hides the badge.
    await waitForSignal(this.editor.playtest.active, (isPlaying) => !isPlaying);
    if (isGuest(name.value)) {
      const lifetime = 12_000;
      const text = `You are ${name.value}. Click your badge, top right, to give your name`;
      const notice = this.editor.notices.show(text, "done", lifetime);
      await waitForSignal(this.editor.playtest.active, (isPlaying) => isPlaying);
      this.editor.notices.dismiss(notice);
    }
  }

  /** Advances the cursors, and returns whether any is still moving. */
  animateCursors(seconds: number): boolean {
    const shown = new Map(this.cursors);
    let isMoving = false;
    this.cursors.clear();
    for (const { id, cursor, away } of this.others) {
      if (cursor && !away) {
        const next = lerp(cursor, shown.get(id) ?? cursor, Math.exp(-seconds / smoothingTime));
        const isThere = !(distance(next, cursor) > this.editor.camera.pixelSizeAt(cursor) / 2);
        this.cursors.set(id, isThere ? cursor : next);
        isMoving ||= !isThere;
      }
    }
    return isMoving;
  }

  private presence(): Presence {
    const { rideCameras, following } = this.editor;
    const { target, yaw, pitch, distance, orthographic } = rideCameras.freeViewpoint;
    return {
      name: identity().name.value,
      cursor: this.cursor(),
      selection: this.sharedSelection.value,
      camera: { target, yaw, pitch, distance, orthographic, seat: rideCameras.seat },
      following: following.leader.value,
    };
  }

  /** The spot in the world that the pointer is on. In a drag, that is level with what it holds. */
  private cursor(): Vec3 | undefined {
    const { tools, camera, rideCameras, playtest } = this.editor;
    if (playtest.active.value) {
      return playtest.riderPosition;
    }
    const pointer = tools.pointer.value;
    if (!pointer || rideCameras.riding) {
      return undefined;
    }
    const held = tools.drag && tools.select.gizmoFrame.value?.origin;
    const spot = held
      ? pointAlong(camera.ray(pointer), camera.depthOf(held))
      : (pick(this.editor, pointer)?.position ?? emptySpotAt(camera, pointer));
    return [Math.round(spot[0]), Math.round(spot[1]), Math.round(spot[2])];
  }
}
