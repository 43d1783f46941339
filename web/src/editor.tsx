// The entry point of the editor page.

import { effect } from "@preact/signals";
import { render } from "preact";
import { listenForKeys } from "./actions/keys";
import { connect, dialer } from "./connect";
import { deferRedrawsWhilePressed } from "./defer-redraws";
import { Editor } from "./editing/editor";
import { EditorContext } from "./panels/context";
import { showTooltips } from "./panels/controls/tooltips";
import { Workspace } from "./panels/workspace";
import { acceptDrops } from "./viewport/drop";
import { Flight } from "./viewport/flight";
import { restoreCamera } from "./viewport/memory";
import { Mouse } from "./viewport/mouse";
import { openViewport } from "./viewport/open";
import { hostPlaytests } from "./viewport/playtest";
import { playSound } from "./viewport/sound";

async function start(root: HTMLElement): Promise<void> {
  const { layout: id = "", logo = "" } = root.dataset;
  const editor = new Editor(id, connect(id));

  const element = Object.assign(document.createElement("div"), { className: "viewport", tabIndex: -1 });
  deferRedrawsWhilePressed();
  root.replaceChildren();
  render(
    <EditorContext.Provider value={editor}>
      <Workspace logo={logo} viewport={element} />
    </EditorContext.Provider>,
    root,
  );
  showTooltips();

  await editor.replica.whenLoaded();
  const viewport = openViewport(element, editor, true);
  if (viewport) {
    new Mouse(element, editor, new Flight(editor.camera, viewport));
    playSound(editor, viewport);
  }
  hostPlaytests(editor, viewport);
  restoreCamera(editor);
  listenForKeys(editor);
  acceptDrops(editor);
  editor.company.introduce();
  void editor.company.askForName();
  editor.lab.connect((rate) => dialer(id, { frames: String(rate) }));

  effect(() => {
    document.title = `${editor.layout.name} · Monorail`;
  });
  window.addEventListener("beforeunload", (event) => {
    editor.replica.outbox.flush();
    if (editor.replica.outbox.atRisk) {
      event.preventDefault();
    }
  });

  // For the browser's console, the tests and the benchmark.
  Object.assign(window, { monorail: { editor, viewport } });
}

const root = document.getElementById("editor");
if (root) {
  void start(root);
}
