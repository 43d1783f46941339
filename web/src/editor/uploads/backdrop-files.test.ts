import { describe, expect, test, vi } from "vitest";
import { keyOf } from "../../core/document/key";
import { imageSolid } from "../level/assets";
import { deskWith } from "../testing/test-editor";
import { addBackdrop } from "./backdrop-files";
import { uploadBody } from "./wagon-body";

const fileNamed = (name) => new File([], name);

/** A desk whose server takes any file as one upload, which then loads as `status` says. */
function deskTaking(records, upload, status) {
  const send = async () => {
    setTimeout(() => desk.editor.level.assets.report(upload.hash, status));
    return upload;
  };
  const desk = deskWith(records, { send });
  return desk;
}

const sized = (x, y, z) => ({ stage: "ready", solid: { low: [0, 0, 0], high: [x, y, z], cast: () => undefined } });

describe("a backdrop", () => {
  test("that is a model comes in locked, where its engine had it", async () => {
    const desk = deskTaking({}, { hash: "new", content: "model" }, sized(9000, 9000, 900));
    await addBackdrop(desk.editor, fileNamed("town.glb"));
    expect(desk.saved.backdrops).toMatchObject([{ name: "town.glb", asset: "new", locked: true, position: [0, 0, 0] }]);
  });

  test("that is a plan lies above the level's ground, and not on its roofs", async () => {
    const block = { ground: { position: [0, 0, 0], size: [30_000, 30_000, 80] }, house: { position: [0, 0, 80] } };
    const desk = deskTaking({ block }, { hash: "new", content: "image", width: 800 }, sized(800, 500, 0));
    await addBackdrop(desk.editor, fileNamed("plan.png"));
    expect(desk.saved.backdrops[0].position).toEqual([0, 0, 100]);
  });

  test("keeps its transform when a file of the same name replaces it", async () => {
    const placed = { position: [1, 2, 3], rotation: [0, 0, 45], scale: 2, opacity: 0.5 };
    const desk = deskTaking(
      { backdrop: { "town.glb": { asset: "old", ...placed } } },
      { hash: "new", content: "model" },
    );
    await addBackdrop(desk.editor, fileNamed("town.glb"));
    expect(desk.saved.backdrops).toMatchObject([{ asset: "new", ...placed }]);
  });

  test.each([
    ["the same plan at twice the resolution", { width: 1600, height: 1000 }, 5],
    ["a plan that has grown", { width: 1600, height: 500 }, 10],
  ])("that is replaced by %s keeps what is on it the same size", async (_, size, scale) => {
    const backdrop = { "plan.png": { asset: "old", content: "image", scale: 10 } };
    const desk = deskTaking({ backdrop }, { hash: "new", content: "image", ...size });
    desk.editor.level.assets.report("old", { stage: "ready", solid: imageSolid(800, 500) });
    await addBackdrop(desk.editor, fileNamed("plan.png"));
    expect(desk.saved.backdrops[0].scale).toBe(scale);
  });

  test("shows its progress, and adds nothing if it is cancelled", async () => {
    const send = (_file, _purpose, { signal, progress }) => {
      progress(0.4);
      return new Promise((_, reject) => signal.addEventListener("abort", () => reject(new Error("it was cancelled"))));
    };
    const desk = deskWith({}, { send });
    const adding = addBackdrop(desk.editor, fileNamed("big.glb"));
    const [transfer] = desk.editor.uploads.transfers.value;
    expect(transfer).toMatchObject({ name: "big.glb", share: 0.4 });

    transfer.cancel();
    await adding;
    expect(desk.notices).toEqual(["“big.glb” was not added: it was cancelled"]);
    expect([desk.steps, desk.editor.uploads.transfers.value]).toEqual([[], []]);
  });
});

describe("an uploaded body", () => {
  async function wagonAfter(status) {
    const train = { a: { track: "t", config: "c", wagons: [{}, {}] } };
    const desk = deskTaking({ train }, { hash: "car", content: "model" }, status);
    await uploadBody(desk.editor, keyOf("train", "a"), "2", fileNamed("car.glb"));
    await vi.waitFor(() => expect(desk.steps).toEqual(["Set body"]));
    return desk.saved.trains[0].wagons[1];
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
