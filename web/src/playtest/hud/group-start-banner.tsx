import { useEditor } from "../../ui/panels/editor-context";
import type { Game } from "../game";

export function GroupStartBanner({ game }: { game: Game }) {
  const { crew, presence } = useEditor().replica;
  const members = crew.value?.members;
  if (!members) {
    return null;
  }
  const awaited = members.filter(({ ready }) => !ready);
  const names = awaited.map(({ id }) => presence.others.value.get(id)?.name ?? "you");

  return (
    <div class="chip crew" role="status">
      <strong>{`Waiting for crew… ${members.length - awaited.length}/${members.length} ready`}</strong>
      <span class="quiet">Not in yet: {names.join(", ")}</span>
      <button type="button" onClick={() => game.session.act({ do: "start" })}>
        Start without them <kbd>G</kbd>
      </button>
    </div>
  );
}
