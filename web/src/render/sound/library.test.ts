import { expect, test, vi } from "vitest";
import { Library, type Load } from "./library";

const sound = { engine: "e".repeat(64) };

/** Its context decodes any bytes but none. */
function libraryOver(load: Load) {
  const context = {
    createBuffer: () => ({ copyToChannel: () => {} }),
    decodeAudioData: async ({ byteLength }: ArrayBuffer) => (byteLength > 0 ? "decoded" : Promise.reject(new Error())),
  };
  const report = vi.fn();
  return { library: new Library(context as unknown as BaseAudioContext, load, report), report };
}

test("an upload is loaded once", async () => {
  const load = vi.fn(async () => new ArrayBuffer(8));
  const { library } = libraryOver(load);
  expect([await library.buffer("engine", sound), await library.buffer("engine", sound)]).toEqual([
    "decoded",
    "decoded",
  ]);
  expect(load.mock.calls).toEqual([[sound.engine]]);
});

test.each([
  ["the server does not have it", () => Promise.reject(new Error("the server does not have it"))],
  ["it is not audio that this browser can play", async () => new ArrayBuffer(0)],
])("the built-in sound stands in, with one report, when %s", async (cause, load) => {
  const { library, report } = libraryOver(load);
  await library.buffer("engine", sound);
  expect(await library.buffer("engine", sound)).toBe(await library.buffer("engine"));
  expect(report.mock.calls).toEqual([[`The built-in engine sound plays in place of the upload: ${cause}`]]);
});
