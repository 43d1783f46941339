import { expect, test, vi } from "vitest";
import { type LoadFile, SoundBuffers } from "./sound-buffers";

const sound = { engine: "e".repeat(64) };

/** Its context decodes any bytes but none. */
function buffersOver(load: LoadFile) {
  const context = {
    createBuffer: () => ({ copyToChannel: () => {} }),
    decodeAudioData: async ({ byteLength }: ArrayBuffer) => (byteLength > 0 ? "decoded" : Promise.reject(new Error())),
  };
  const report = vi.fn();
  return { soundBuffers: new SoundBuffers(context as unknown as BaseAudioContext, load, report), report };
}

test("an upload is loaded once", async () => {
  const load = vi.fn(async () => new ArrayBuffer(8));
  const { soundBuffers } = buffersOver(load);
  expect([await soundBuffers.buffer("engine", sound), await soundBuffers.buffer("engine", sound)]).toEqual([
    "decoded",
    "decoded",
  ]);
  expect(load.mock.calls).toEqual([[sound.engine]]);
});

test.each([
  ["the server does not have it", () => Promise.reject(new Error("the server does not have it"))],
  ["it is not audio that this browser can play", async () => new ArrayBuffer(0)],
])("the built-in sound stands in, with one report, when %s", async (cause, load) => {
  const { soundBuffers, report } = buffersOver(load);
  await soundBuffers.buffer("engine", sound);
  expect(await soundBuffers.buffer("engine", sound)).toBe(await soundBuffers.buffer("engine"));
  expect(report.mock.calls).toEqual([[`The built-in engine sound plays in place of the upload: ${cause}`]]);
});
