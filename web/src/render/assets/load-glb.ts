// This file and the libraries that it needs are fetched only when a layout first has a model.

import {
  type BufferGeometry,
  DoubleSide,
  Group,
  InstancedMesh,
  LoadingManager,
  type Material,
  Mesh,
  MeshLambertMaterial,
  type MeshStandardMaterial,
  type Object3D,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { errorMessage } from "../../sync/http";
import type { LoadedAsset } from "./loaded-asset";
import { geometryOf } from "./triangle-index";

export async function loadModel(file: Blob): Promise<LoadedAsset> {
  const meshes = flattened(await parse(file));
  const solid = await geometryOf(meshes);
  if (!solid) {
    throw new Error("it has no triangles to draw");
  }
  return { meshes, solid };
}

async function parse(file: Blob): Promise<Object3D> {
  // The server refuses a model that names another file. This holds even if one gets past it.
  const manager = new LoadingManager().setURLModifier((url) => (/^(blob|data):/.test(url) ? url : "data:,"));
  try {
    const { scene, scenes } = await new GLTFLoader(manager).parseAsync(await file.arrayBuffer(), "");
    return scene ?? scenes[0] ?? new Group();
  } catch (error) {
    throw new Error(`it is not a sound GLB (${errorMessage(error).replace("THREE.GLTFLoader: ", "")})`);
  }
}

/** Keeps only the meshes, with their world transforms. Lights, cameras and animations are dropped. */
function flattened(scene: Object3D): Group {
  const meshes = new Group();
  const materials = new Map<Material, MeshLambertMaterial>();
  const geometries = new Map<BufferGeometry, BufferGeometry>();
  scene.updateMatrixWorld(true);

  scene.traverse((node) => {
    if (!(node instanceof Mesh) || !node.geometry.hasAttribute("position")) {
      return;
    }
    const material = materials.get(node.material) ?? toMatteMaterial(node.material);
    materials.set(node.material, material);

    const geometry = geometries.get(node.geometry) ?? withNormals(node.geometry);
    geometries.set(node.geometry, geometry);

    const mesh: Mesh = node instanceof InstancedMesh ? node.clone(false) : new Mesh();
    Object.assign(mesh, {
      geometry,
      material,
      matrixAutoUpdate: false,
      castShadow: !material.transparent,
      receiveShadow: true,
    });
    mesh.matrix.copy(node.matrixWorld);
    meshes.add(mesh);
  });
  return meshes;
}

/** A shadow is looked up a little way along the normal. With none, a face would shade itself in stripes. */
function withNormals(geometry: BufferGeometry): BufferGeometry {
  if (geometry.hasAttribute("normal")) {
    return geometry;
  }
  const faceted = geometry.index ? geometry.toNonIndexed() : geometry;
  faceted.computeVertexNormals();
  return faceted;
}

/**
 * Keeps colours and textures, and drops the rest: metal is black with no surroundings to mirror.
 * Both sides are drawn, so that a room that is cut open still has walls.
 */
function toMatteMaterial(source: MeshStandardMaterial): MeshLambertMaterial {
  const { color, map, emissive, emissiveMap, opacity, transparent, alphaTest, depthWrite, vertexColors } = source;
  const kept = { color, map, opacity, transparent, alphaTest, depthWrite, vertexColors };
  const glow = emissive ? { emissive, emissiveMap } : {};
  return new MeshLambertMaterial({ ...kept, ...glow, side: DoubleSide });
}
