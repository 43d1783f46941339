import type { Editor } from "../editing/editor";
import { lazyImport } from "../lazy-import";
import { causeOf } from "../sync/http";
import type { Viewport } from "./viewport";

/** Fetches the playtest's code when it is first entered, and runs it for as long as it is. */
export function hostPlaytests(editor: Editor, viewport: Viewport | undefined): void {
  const { playtest, notices } = editor;
  let running: AbortController | undefined;

  const start = async (ending: AbortSignal): Promise<void> => {
    try {
      if (!viewport) {
        throw new Error("it needs the 3D view");
      }
      const { play } = await lazyImport(import("../play/play"));
      await play(editor, viewport, ending);
    } catch (error) {
      notices.say(`The playtest could not start: ${causeOf(error)}`, "problem");
      playtest.leave();
    }
  };

  playtest.watchInvitations();
  playtest.active.subscribe((isActive) => {
    running?.abort();
    running = isActive ? new AbortController() : undefined;
    if (running) {
      void start(running.signal);
    }
  });
}
