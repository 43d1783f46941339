// three.js's decoders for compressed models. Each is fetched only for a model that needs it.

import { LoadingManager, WebGLRenderer } from "three";
import type { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { lazyImport } from "../../sync/lazy-import";
import { type DecoderFile, decoderFiles } from "./decoder-files";

/**
 * Gives a loader the decoders that a model's JSON names. They hold workers, and are added to `toFree`.
 * `fail` is called if the worker that is fetched from the server does not start, for which the loader would wait for ever.
 */
export async function addDecoders(
  loader: GLTFLoader,
  json: string,
  toFree: { dispose(): unknown }[],
  fail: (error: Error) => void,
): Promise<void> {
  if (json.includes('_meshopt_compression"')) {
    const { MeshoptDecoder } = await lazyImport(import("three/addons/libs/meshopt_decoder.module.js"));
    loader.setMeshoptDecoder(MeshoptDecoder);
  }
  if (json.includes('"KHR_draco_mesh_compression"')) {
    const { DRACOLoader, script } = await lazyImport(import("./draco"));
    const draco = new DRACOLoader(await managerOf(script, "draco.wasm", toFree)).setDecoderPath("draco/");
    loader.setDRACOLoader(draco);
    toFree.push(draco);
  }
  if (json.includes('"KHR_texture_basisu"')) {
    const { KTX2Loader, script } = await lazyImport(import("./ktx2"));
    const ktx2 = new KTX2Loader(await managerOf(script, "basis.wasm", toFree)).setTranscoderPath("basis/");
    loader.setKTX2Loader(ktx2);
    toFree.push(ktx2);

    // Textures are transcoded to whichever format the graphics card reads.
    const probe = new WebGLRenderer();
    ktx2.detectSupport(probe);
    probe.dispose();
    probe.forceContextLoss();

    await ktx2.init();
    const { workerCreator } = ktx2.workerPool;
    ktx2.workerPool.setWorkerCreator(() => {
      const worker = workerCreator();
      worker.addEventListener("error", () => fail(new Error("the decoder of its KTX2 textures could not be started")));
      return worker;
    });

    const [worker, untyped] = [decoderFiles.addressOf("decoder-worker.js"), ktx2.workerSourceURL];
    if (worker) {
      // three.js gives its blob no type, and Firefox imports only what is marked as JavaScript.
      const typed = URL.createObjectURL(new Blob([await download(untyped)], { type: "text/javascript" }));
      ktx2.workerSourceURL = `${worker}?${typed}`;
      toFree.push({ dispose: () => [untyped, typed].map(URL.revokeObjectURL) });
    }
  }
}

/** A decoder asks for its script and its WebAssembly by address. This answers with ours. */
async function managerOf(script: string, file: DecoderFile, toFree: { dispose(): unknown }[]): Promise<LoadingManager> {
  const binary = await lazyImport(download(decoderFiles.addressOf(file) ?? ""));
  const [scriptAddress, binaryAddress] = [URL.createObjectURL(new Blob([script])), URL.createObjectURL(binary)];
  toFree.push({ dispose: () => [scriptAddress, binaryAddress].map(URL.revokeObjectURL) });
  return new LoadingManager().setURLModifier((address) => {
    const isImage = /^(blob|data):/i.test(address);
    return isImage ? address : address.endsWith(".wasm") ? binaryAddress : scriptAddress;
  });
}

async function download(address: string): Promise<Blob> {
  const reply = await fetch(address);
  if (!reply.ok) {
    throw new Error(reply.statusText);
  }
  return reply.blob();
}
