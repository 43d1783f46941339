import type { Editor } from "../editor/state/editor";
import type { Viewport } from "../render/viewport/viewport";
import { errorMessage } from "../sync/http";
import { lazyImport } from "../sync/lazy-import";

/** Fetches the playtest's code when it is first entered, and runs it for as long as it is. */
export function loadPlaytestOnEntry(editor: Editor, viewport: Viewport | undefined): void {
  const { playtest, notices } = editor;
  let running: AbortController | undefined;

  const start = async (signal: AbortSignal): Promise<void> => {
    try {
      if (!viewport) {
        throw new Error("it needs the 3D view");
      }
      const { runPlaytest } = await lazyImport(import("./run-playtest"));
      await runPlaytest(editor, viewport, signal);
    } catch (error) {
      notices.show(`The playtest could not start: ${errorMessage(error)}`, "problem");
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
