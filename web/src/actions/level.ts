import { FileInput, Import, Ruler, Slice } from "lucide";
import type { Editor } from "../editing/editor";
import { addBackdrop, replaceBackdrop, scalePlan } from "../editing/files";
import { bringFile } from "../importing/bring";
import { cornersOfBackdrop } from "../level/backdrop";
import type { Purpose } from "../sync/http";
import { cornersOf } from "../view/extent";
import { type Action, needsServer } from "./action";

const models = ".glb";
const images = ".png,.jpg,.jpeg,.webp";
const accepted: Record<Purpose | "anything", string> = {
  anything: "",
  model: models,
  image: images,
  backdrop: `${models},${images}`,
  sound: ".wav,.ogg,.mp3,.flac",
};

/** Opens the browser's file picker, and hands over the file if one is chosen. */
export function chooseFile(purpose: keyof typeof accepted, use: (file: File) => unknown): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: accepted[purpose] });
  input.addEventListener("change", () => input.files?.[0] && use(input.files[0]));
  input.click();
}

function selectedBackdrop(editor: Editor) {
  const key = editor.selection.ofKind("backdrop").at(-1);
  const record = key && editor.find(key);
  return key && record && { key, record };
}

/** The lowest and the highest that the level reaches. */
export function heightsOfLevel({ layout, level }: Editor): { min: number; max: number } {
  const corners = [
    ...layout.blocks.flatMap(cornersOf),
    ...layout.backdrops.flatMap((backdrop) => cornersOfBackdrop(backdrop, level.assets)),
  ];
  const heights = corners.length > 0 ? corners.map(([, , z]) => z) : [0];
  return { min: heights.reduce((a, b) => Math.min(a, b)), max: heights.reduce((a, b) => Math.max(a, b)) };
}

export const levelActions = {
  importLine: {
    label: "Import a line…",
    icon: FileInput,
    keys: ["Ctrl+I"],
    help: () => "From Unreal, Godot, Unity, NoLimits 2, CSV, GeoJSON or a layout. You can also drop or paste it",
    edits: true,
    blocked: needsServer,
    run: (editor) => chooseFile("anything", (file) => bringFile(editor, file)),
  },
  addBackdrop: {
    label: "Add a level or a ground plan…",
    icon: Import,
    help: () => "A GLB or an image. You can also drop one on the viewport",
    edits: true,
    blocked: needsServer,
    run: (editor) => chooseFile("backdrop", (file) => addBackdrop(editor, file)),
  },
  replaceBackdrop: {
    label: "Replace the file…",
    help: () => "Takes a newer version, and keeps the position, rotation and scale",
    edits: true,
    blocked: (editor) => (selectedBackdrop(editor) ? needsServer(editor) : "Select a backdrop"),
    run: (editor) => {
      const backdrop = selectedBackdrop(editor);
      return backdrop && chooseFile(backdrop.record.content, (file) => replaceBackdrop(editor, backdrop.key, file));
    },
  },
  scalePlan: {
    label: "Scale by two points",
    icon: Ruler,
    help: () => "Click two spots on the plan, and type how far apart they are",
    edits: true,
    blocked: (editor) => {
      const record = selectedBackdrop(editor)?.record;
      return record?.content !== "image" ? "Select a ground plan" : record.locked ? "Unlock it first" : undefined;
    },
    run: (editor) => {
      const backdrop = selectedBackdrop(editor);
      return backdrop && scalePlan(editor, backdrop.key);
    },
  },
  sectionCut: {
    label: "Section cut",
    icon: Slice,
    keys: ["X"],
    help: () => "Hides the level above a height, to show what is inside",
    on: ({ level }) => level.cut.value !== undefined,
    blocked: ({ layout, level }) =>
      layout.blocks.length + layout.backdrops.length > 0 || level.cut.value !== undefined
        ? undefined
        : "Add a level or some blocks first",
    run: (editor) => {
      const { min, max } = heightsOfLevel(editor);
      const point = editor.selection.points.at(-1);
      const height = (point && editor.find(point)?.position[2]) ?? (min + max) / 2;
      editor.level.cut.value = editor.level.cut.value === undefined ? Math.round(height / 10) * 10 : undefined;
    },
  },
} satisfies Record<string, Action>;
