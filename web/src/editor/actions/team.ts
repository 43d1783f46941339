import { History, UserPlus } from "lucide";
import type { Editor } from "../state/editor";
import { type Action, isViewer, needsServer, openDialog } from "./action";

function needsOwner({ replica }: Editor): string | undefined {
  return replica.role.value === "owner" ? undefined : "This needs the server's token. A share link is not enough";
}

function needsPast({ history }: Editor): string | undefined {
  return history.shown.value ? undefined : "Choose a moment in the history first";
}

export const teamActions = {
  share: {
    label: "Share",
    icon: UserPlus,
    help: () => "Make or revoke a link for viewing or editing this layout",
    blocked: (editor) => needsOwner(editor) ?? needsServer(editor),
    run: openDialog("share"),
  },
  history: {
    label: "History",
    icon: History,
    keys: ["Shift+H"],
    notForViewers: true,
    help: () => "Who changed what and when. Look at any moment, name it or go back to it",
    on: ({ history }) => history.open.value,
    blocked: (editor) => (isViewer(editor) ? "The history needs a link for editing" : undefined),
    run: ({ history }) => {
      if (history.open.value) {
        history.close();
      } else {
        history.open.value = true;
      }
    },
  },
  restore: {
    label: "Restore this version",
    help: () => "As a new change, so nothing is lost and it can be undone",
    blocked: (editor) => needsPast(editor) ?? needsServer(editor),
    run: ({ history }) => history.shown.value && history.restore(history.shown.value),
  },
  copy: {
    label: "Copy to a new layout",
    blocked: (editor) => needsPast(editor) ?? needsOwner(editor) ?? needsServer(editor),
    run: ({ history }) => history.shown.value && history.copy(history.shown.value),
  },
  leave: { label: "Back to the present", blocked: needsPast, run: ({ history }) => history.leave() },
} satisfies Record<string, Action>;
