import { computed, effect, untracked } from "@preact/signals";
import { type Key, listNames } from "../../core/document/key";
import type { Vec3 } from "../../core/document/records.generated";
import { pointAlong } from "../../core/math/ray";
import { distance, lerp } from "../../core/math/vec";
import type { Peer, Key as PeerKey } from "../../sync/messages.generated";
import type { Presence } from "../../sync/presence";
import { once } from "../../sync/wait-for-signal";
import { pick } from "../picking/pick";
import type { Editor } from "../state/editor";
import { glideTime } from "../view/camera-animation";
import { emptySpotAt } from "../view/navigation";
import { guestName, identity, isGuest } from "./identity";

/** As in base.css. None is an axis's colour, a finding's or the accent. */
const colors = ["#ff8ad8", "#9d8cff", "#c6f76d", "#ffa866", "#7df0c8", "#fff48a", "#c9a27e", "#d8dee9"];

/** In characters of JSON, which even at three bytes each stay within the server's limit. */
const selectionBudget = 20_000;

export function colorOf({ color }: Pick<Peer, "color">): string {
  return colors[color % colors.length] ?? "#ffffff";
}

/** The other people in the layout, as this tab shows them, and this tab as it is shown to them. */
export class Company {
  /** Where each cursor is drawn. It glides to where it was last heard of. */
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
    return [...this.editor.replica.people.others.value.values()];
  }

  /** What someone has selected. Another browser may name a kind that this one does not know. */
  selectionOf({ selection = [], away }: Peer): Key[] {
    const isKnown = (key: PeerKey): key is Key => key.kind === "point" || Object.hasOwn(listNames, key.kind);
    return away ? [] : selection.filter(isKnown);
  }

  /** Keeps the others told of this tab's cursor, selection and camera. */
  introduce(): void {
    const { replica, tools, camera, following } = this.editor;
    effect(() => {
      for (const source of [identity().name, tools.pointer, camera.version, this.sharedSelection, following.leader]) {
        source.value;
      }
      untracked(() => replica.people.tell(() => this.presence()));
    });
  }

  /** A name matters only once there is someone to see it. A guest who finds theirs taken gets another. */
  async askForName(): Promise<void> {
    const { name } = identity();
    const { people } = this.editor.replica;
    // One's own other tabs have one's own colour.
    const strangers = computed(() => this.others.filter(({ color }) => color !== people.you.value?.color));
    const taken = strangers.value.map((peer) => peer.name);
    if (isGuest(name.value) && taken.includes(name.value)) {
      name.value = guestName(taken);
    }

    await once(strangers, ({ length }) => length > 0);
    // A playtest hides the badge.
    await once(this.editor.playtest.active, (isPlaying) => !isPlaying);
    if (isGuest(name.value)) {
      const lifetime = 12_000;
      this.editor.notices.say(
        `You are ${name.value}. Click your badge, top right, to give your name`,
        "done",
        lifetime,
      );
    }
  }

  /** Moves the cursors on, and says whether any is still on its way. */
  glide(seconds: number): boolean {
    const shown = new Map(this.cursors);
    let isGliding = false;
    this.cursors.clear();
    for (const { id, cursor, away } of this.others) {
      if (cursor && !away) {
        const next = lerp(cursor, shown.get(id) ?? cursor, Math.exp(-seconds / glideTime));
        const isThere = !(distance(next, cursor) > this.editor.camera.pixelSizeAt(cursor) / 2);
        this.cursors.set(id, isThere ? cursor : next);
        isGliding ||= !isThere;
      }
    }
    return isGliding;
  }

  private presence(): Presence {
    const { cameras, following } = this.editor;
    const { target, yaw, pitch, distance, orthographic } = cameras.freeViewpoint;
    return {
      name: identity().name.value,
      cursor: this.cursor(),
      selection: this.sharedSelection.value,
      camera: { target, yaw, pitch, distance, orthographic, seat: cameras.seat },
      following: following.leader.value,
    };
  }

  /** The spot in the world that the pointer is on. In a drag, that is level with what it holds. */
  private cursor(): Vec3 | undefined {
    const { tools, camera, cameras, playtest } = this.editor;
    if (playtest.active.value) {
      return playtest.whereabouts;
    }
    const pointer = tools.pointer.value;
    if (!pointer || cameras.riding) {
      return undefined;
    }
    const held = tools.drag && tools.select.stand.value?.origin;
    const spot = held
      ? pointAlong(camera.ray(pointer), camera.depthOf(held))
      : (pick(this.editor, pointer)?.position ?? emptySpotAt(camera, pointer));
    return [Math.round(spot[0]), Math.round(spot[1]), Math.round(spot[2])];
  }
}
