// This file and the libraries that it needs are fetched only when a layout first has a model.

import { Group, LoadingManager } from "three";
import { type GLTF, GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { readGlb } from "../../editor/level/glb-file";
import { ModelNodes } from "../../editor/level/model-nodes";
import { addDecoders } from "./decoders";
import { lampsOf } from "./find-lamps";
import { flattened } from "./flatten-model";
import type { LoadedAsset } from "./loaded-asset";
import { OwnTextures } from "./own-textures";
import { nodeOf, Rig } from "./rig";
import { geometryOf } from "./triangle-index";

interface NodeInFile {
  name?: string;
  children?: number[];
  extras?: unknown;
}

export async function loadModel(file: Blob): Promise<LoadedAsset> {
  const missing = new Set<string>();
  const { scene = new Group(), animations, parser } = await parse(file, missing);
  const rig = new Rig(scene, animations);
  const meshes = flattened(scene, (mesh, source) => {
    mesh.userData.node = nodeOf(source);
    rig.sources.push(source);
  });

  const solid = await geometryOf(meshes);
  if (!solid) {
    throw new Error("it has no triangles to draw");
  }
  const inFile: NodeInFile[] = parser.json.nodes ?? [];
  const nodes = inFile.map(({ name, children = [] }, index) => ({
    name: typeof name === "string" ? name : "",
    children,
    bounds: solid.boundsByNode.get(index),
    motion: rig.motionOf(index),
  }));
  return {
    meshes,
    solid: { ...solid, nodes: new ModelNodes(nodes), missingTextures: [...missing] },
    // The rig holds on to the whole scene, which a model that never moves has no more use for.
    rig: animations.length > 0 ? rig : undefined,
    lamps: lampsOf(meshes),
  };
}

async function parse(file: Blob, missingTextures: Set<string>): Promise<GLTF> {
  // Nothing should ask for another file. This holds even if something does.
  const manager = new LoadingManager().setURLModifier((url) => (/^(blob|data):/i.test(url) ? url : "data:,"));
  const loader = new GLTFLoader(manager)
    .register(numberNodes)
    .register((parser) => new OwnTextures(parser, missingTextures));
  const toFree: { dispose(): unknown }[] = [];
  try {
    const [{ json }, bytes] = [await readGlb(file), await file.arrayBuffer()];
    return await new Promise((resolve, reject) => {
      addDecoders(loader, json, toFree, reject)
        .then(() => loader.parseAsync(bytes, "").catch(explain))
        .then(resolve, reject);
    });
  } finally {
    for (const decoder of toFree) {
      decoder.dispose();
    }
  }
}

/** Draco's worker fails with a message, and not with an Error. */
function explain({ message, error }: { message?: string; error?: string }): never {
  throw new Error(`it is not a sound GLB (${(message ?? error)?.replace(/^THREE\.\w+: /, "")})`);
}

/** Has each node's index put in its object's `userData`, since three.js changes the names and does not keep the order. */
function numberNodes({ json }: GLTFParser): GLTFLoaderPlugin {
  const nodes: NodeInFile[] = json.nodes ?? [];
  for (const [index, node] of nodes.entries()) {
    node.extras = { node: index };
  }
  return { name: "number nodes" };
}
