import { useComputed, useSignal } from "@preact/signals";
import { useId } from "preact/hooks";
import { identity, initialsOf, isGuest } from "../../../editor/team/identity";
import { maxNameLength } from "../../../sync/limits.generated";
import type { Peer } from "../../../sync/messages.generated";
import { blurIfClicked } from "../controls/button";
import { useEditor } from "../editor-context";
import { TypedInput } from "../fields/typed-input";

const badgeFields = ["id", "name", "color", "role", "away", "following"] satisfies (keyof Peer)[];
type Badge = Pick<Peer, (typeof badgeFields)[number]>;

const maxBadges = 3;

/** Who is here. A badge follows that person's camera, and one's own opens the whole list and one's name. */
export function CollaboratorBadges() {
  const { replica, collaborators } = useEditor();
  // Cursors and cameras change many times a second, and none of that shows here.
  const json = useComputed(() => JSON.stringify(collaborators.others, badgeFields));
  const others = JSON.parse(json.value) as Badge[];
  const you = replica.presence.you.value;
  const name = identity().name.value;
  const id = useId();
  const open = useSignal(false);
  if (!you) {
    return null;
  }

  const hidden = Math.max(others.length - maxBadges, 0);
  return (
    <div class="people">
      {others.slice(0, maxBadges).map((peer) => (
        <FollowButton key={peer.id} peer={peer} />
      ))}
      {hidden > 0 && (
        <button type="button" class="avatar" popovertarget={id} aria-label={`${hidden} more people`}>
          +{hidden}
        </button>
      )}
      <button
        type="button"
        class="avatar you"
        popovertarget={id}
        data-color={you.color}
        aria-label={`You, ${name}`}
        data-tip={`You, ${name}`}
        data-tip-more={isGuest(name) ? "Click to give your name" : undefined}
      >
        {initialsOf(name)}
      </button>
      <div
        id={id}
        class="menu people-list"
        popover="auto"
        onToggle={({ newState }) => (open.value = newState === "open")}
      >
        {open.value && <OwnName />}
        {open.value && others.map((peer) => <FollowButton key={peer.id} peer={peer} withName />)}
      </div>
    </div>
  );
}

function FollowButton({ peer, withName }: { peer: Badge; withName?: boolean }) {
  const { following, replica } = useEditor();
  const isFollowed = following.leader.value === peer.id;
  const you = replica.presence.you.value;
  const notes = [
    peer.color === you?.color && peer.name === identity().name.value && "Your other tab",
    peer.role === "view" && "Viewing",
    peer.away && "Not answering",
    peer.following === you?.id && "Following you",
  ].filter(Boolean);

  const press = (event: MouseEvent & { currentTarget: HTMLElement }) => {
    event.currentTarget.closest<HTMLElement>(".menu")?.hidePopover();
    blurIfClicked(event);
    return isFollowed ? following.stop() : following.start(peer.id);
  };
  const shared = { type: "button", "aria-pressed": isFollowed, "data-color": peer.color, onClick: press } as const;

  return withName ? (
    <button {...shared}>
      <span class="avatar">{initialsOf(peer.name)}</span>
      <span>
        {peer.name}
        <small>{notes.join(" · ")}</small>
      </span>
      <kbd>{isFollowed ? "Stop following" : "Follow"}</kbd>
    </button>
  ) : (
    <button
      {...shared}
      class={peer.away ? "avatar away" : "avatar"}
      aria-label={`Follow ${peer.name}`}
      data-tip={peer.name}
      data-tip-more={[...notes, isFollowed ? "Click to stop following" : "Click to follow their camera"].join(" · ")}
    >
      {initialsOf(peer.name)}
    </button>
  );
}

function OwnName() {
  const { name } = identity();
  const commit = (typed: string): string | undefined => {
    const { length } = [...typed.trim()];
    if (length === 0 || length > maxNameLength) {
      return `Needs 1 to ${maxNameLength} characters`;
    }
    name.value = typed.trim();
    document.querySelector<HTMLElement>(".people-list:popover-open")?.hidePopover();
    return undefined;
  };
  return (
    <div class="menu-group section">
      <h2>Your name</h2>
      <TypedInput
        label="Your name"
        text={isGuest(name.value) ? "" : name.value}
        placeholder={name.value}
        focused={isGuest(name.value)}
        commit={commit}
      />
      <small>Others see it by your cursor and in the history.</small>
    </div>
  );
}
