import { Box, Gauge, SlidersHorizontal, TramFront } from "lucide";
import type { Key } from "../document/key";
import type { Op } from "../document/op";
import type { Editor } from "../editing/editor";
import { newBlock, newConfig, newTrain, newZone } from "../editing/records";
import type { Action } from "./action";

function add(editor: Editor, key: Key, ops: readonly Op[]): void {
  editor.edit(`Add ${key.kind}`, ops);
  editor.selection.set([key]);
}

export const addActions = {
  train: {
    label: "Add a train",
    icon: TramFront,
    edits: true,
    blocked: ({ activeTrack }) => (activeTrack ? undefined : "Draw a track first"),
    run: (editor) => {
      if (editor.activeTrack) {
        const { key, ops } = newTrain(editor.layout, editor.activeTrack);
        add(editor, key, ops);
      }
    },
  },
  config: {
    label: "Add a config",
    icon: SlidersHorizontal,
    edits: true,
    run: (editor) => {
      const { key, op } = newConfig(editor.layout);
      add(editor, key, [op]);
    },
  },
  zone: {
    label: "Add a speed zone",
    icon: Gauge,
    edits: true,
    blocked: ({ selection }) => (selection.points.length > 0 ? undefined : "Select the point where it starts"),
    run: (editor) => {
      const point = editor.selection.points.at(-1);
      if (point) {
        const { key, op } = newZone(editor.layout, point);
        add(editor, key, [op]);
      }
    },
  },
  block: {
    label: "Add a block",
    icon: Box,
    edits: true,
    help: () => "A 10 m cube, in the middle of the view",
    run: (editor) => {
      const [x, y] = editor.camera.viewpoint.target;
      const { key, op } = newBlock(editor.layout, [Math.round(x / 100) * 100, Math.round(y / 100) * 100, 0]);
      add(editor, key, [op]);
    },
  },
} satisfies Record<string, Action>;
