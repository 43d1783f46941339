import { Users } from "lucide";
import { Icon } from "../controls/icon";
import { useEditor } from "../editor-context";

/** Asks someone who is editing whether they will join a group start. */
export function GroupStartPrompt() {
  const { playtest, replica } = useEditor();
  if (playtest.invitation.value === undefined) {
    return null;
  }
  const caller = replica.presence.others.value.get(replica.crew.value?.caller ?? "");

  return (
    <div class="chip group-start-prompt" role="alert">
      <Icon shape={Users} />
      <p>{caller?.name ?? "Someone"} is gathering a crew to ride</p>
      <button type="button" class="primary" onClick={() => playtest.enter()}>
        Join (Y)
      </button>
      <button type="button" onClick={() => playtest.leave()}>
        Not now
      </button>
    </div>
  );
}
