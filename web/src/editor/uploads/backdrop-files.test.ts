import { describe, expect, test, vi } from "vitest";
import { keyOf } from "../../core/document/key";
import { imageGeometry } from "../level/assets";
import { testEditorWith } from "../testing/test-editor";
import { addBackdrop } from "./backdrop-files";
import { uploadBody } from "./wagon-body";

const fileNamed = (name) => new File([], name);

/** A test editor whose server takes any file as one upload, which then loads as `status` says. */
function editorWithUpload(records, upload, status) {
  const send = async () => {
    setTimeout(() => app.editor.level.assets.report(upload.hash, status));
    return upload;
  };
  const app = testEditorWith(records, { send });
  return app;
}

const sized = (x, y, z) => ({
  stage: "ready",
  geometry: { low: [0, 0, 0], high: [x, y, z], raycast: () => undefined },
});

describe("a backdrop", () => {
  test("that is a model comes in locked, where its engine had it", async () => {
    const app = editorWithUpload({}, { hash: "new", content: "model" }, sized(9000, 9000, 900));
    await addBackdrop(app.editor, fileNamed("town.glb"));
    expect(app.saved.backdrops).toMatchObject([{ name: "town.glb", asset: "new", locked: true, position: [0, 0, 0] }]);
  });

  test("that is a plan lies above the level's ground, and not on its roofs", async () => {
    const block = { ground: { position: [0, 0, 0], size: [30_000, 30_000, 80] }, house: { position: [0, 0, 80] } };
    const app = editorWithUpload({ block }, { hash: "new", content: "image", width: 800 }, sized(800, 500, 0));
    await addBackdrop(app.editor, fileNamed("plan.png"));
    expect(app.saved.backdrops[0].position).toEqual([0, 0, 100]);
  });

  test("keeps its transform when a file of the same name replaces it", async () => {
    const placed = { position: [1, 2, 3], rotation: [0, 0, 45], scale: 2, opacity: 0.5 };
    const app = editorWithUpload(
      { backdrop: { "town.glb": { asset: "old", ...placed } } },
      { hash: "new", content: "model" },
    );
    await addBackdrop(app.editor, fileNamed("town.glb"));
    expect(app.saved.backdrops).toMatchObject([{ asset: "new", ...placed }]);
  });

  test.each([
    ["the same plan at twice the resolution", { width: 1600, height: 1000 }, 5],
    ["a plan that has grown", { width: 1600, height: 500 }, 10],
  ])("that is replaced by %s keeps what is on it the same size", async (_, size, scale) => {
    const backdrop = { "plan.png": { asset: "old", content: "image", scale: 10 } };
    const app = editorWithUpload({ backdrop }, { hash: "new", content: "image", ...size });
    app.editor.level.assets.report("old", { stage: "ready", geometry: imageGeometry(800, 500) });
    await addBackdrop(app.editor, fileNamed("plan.png"));
    expect(app.saved.backdrops[0].scale).toBe(scale);
  });

  test("shows its progress, and adds nothing if it is cancelled", async () => {
    const send = (_file, _purpose, { signal, progress }) => {
      progress(0.4);
      return new Promise((_, reject) => signal.addEventListener("abort", () => reject(new Error("it was cancelled"))));
    };
    const app = testEditorWith({}, { send });
    const adding = addBackdrop(app.editor, fileNamed("big.glb"));
    const [transfer] = app.editor.uploads.transfers.value;
    expect(transfer).toMatchObject({ name: "big.glb", share: 0.4 });

    transfer.cancel();
    await adding;
    expect(app.notices).toEqual(["“big.glb” was not added: it was cancelled"]);
    expect([app.steps, app.editor.uploads.transfers.value]).toEqual([[], []]);
  });
});

describe("an uploaded body", () => {
  async function wagonAfter(status) {
    const train = { a: { track: "t", config: "c", wagons: [{}, {}] } };
    const app = editorWithUpload({ train }, { hash: "car", content: "model" }, status);
    await uploadBody(app.editor, keyOf("train", "a"), "2", fileNamed("car.glb"));
    await vi.waitFor(() => expect(app.steps).toEqual(["Set body"]));
    return app.saved.trains[0].wagons[1];
  }

  test("gives its wagon its size, with the longer side as the length", async () => {
    expect(await wagonAfter(sized(260, 900, 310))).toMatchObject({ mesh: "car", length: 900, width: 260, height: 310 });
  });

  test("that is in the wrong units gives only its proportions", async () => {
    expect(await wagonAfter(sized(9, 3, 1.5))).toMatchObject({ length: 1200, width: 400, height: 200 });
  });

  test("that cannot be loaded leaves the wagon as it was", async () => {
    expect(await wagonAfter({ stage: "failed", problem: "broken" })).toMatchObject({ mesh: "auto", length: 1200 });
  });
});
