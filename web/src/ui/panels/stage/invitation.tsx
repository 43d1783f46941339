import { Users } from "lucide";
import { useEditor } from "../context";
import { Icon } from "../controls/icon";

/** Asks someone who is editing whether they will join a group start. */
export function Invitation() {
  const { playtest, replica } = useEditor();
  if (playtest.invitation.value === undefined) {
    return null;
  }
  const caller = replica.presence.others.value.get(replica.crew.value?.caller ?? "");

  return (
    <div class="chip invitation" role="alert">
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
