import { useComputed } from "@preact/signals";
import { teamActions } from "../../../editor/actions/team";
import { dateAndTime } from "../../../editor/team/history";
import { ActionButton } from "../controls/button";
import { useEditor } from "../editor-context";

/** A frame round the viewport while it shows someone else's view, or the past. */
export function ViewBanner() {
  const { following, history } = useEditor();
  const name = useComputed(() => following.peer?.name).value;
  const color = useComputed(() => following.peer?.color).value;
  const moment = history.shown.value;

  if (moment) {
    return (
      <div class="view-banner">
        <div class="chip" role="status">
          <p>
            {moment.name && <b>{moment.name} · </b>}
            As it was on {dateAndTime(moment.time)}
          </p>
          <ActionButton action={teamActions.restore} class="primary" />
          <ActionButton action={teamActions.leave} />
        </div>
      </div>
    );
  }
  return name === undefined ? null : (
    <div class="view-banner" data-color={color}>
      <div class="chip" role="status">
        <p>
          Following <b>{name}</b>
        </p>
        <ActionButton action={{ label: "Stop following", keys: ["Esc"], run: () => following.stop() }} />
      </div>
    </div>
  );
}
