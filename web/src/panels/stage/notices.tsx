import { Check, TriangleAlert, X } from "lucide";
import { useEditor } from "../context";
import { IconButton } from "../controls/button";
import { Icon } from "../controls/icon";

export function NoticeStack() {
  const { notices } = useEditor();
  return (
    <div class="notices" role="log" aria-label="Notices">
      {notices.shown.value.map(({ id, text, tone }) => (
        <div key={id} class={`chip notice ${tone}`}>
          <Icon shape={tone === "done" ? Check : TriangleAlert} />
          <p>{text}</p>
          {tone === "problem" && <IconButton label="Dismiss" icon={X} onPress={() => notices.dismiss(id)} />}
        </div>
      ))}
    </div>
  );
}

/** Stays up for as long as edits are not reaching the server's disk. */
export function ConnectionBanner() {
  const { replica } = useEditor();
  const cause = replica.trouble.value?.message;
  const text = {
    offline: replica.loaded.value
      ? "The server cannot be reached. Keep editing, and keep this tab open: your edits are sent when it is back."
      : "The server cannot be reached. Trying again…",
    "not-saved": `Not saved: ${cause}. Keep this tab open: your edits are sent again.`,
    deleted: "This layout has been deleted, so edits here are not saved.",
  }[replica.status.value as string];

  return text ? (
    <div class="chip connection" role="alert">
      <Icon shape={TriangleAlert} />
      <p>{text}</p>
    </div>
  ) : null;
}
