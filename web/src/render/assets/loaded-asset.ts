import { type Group, Mesh, type MeshLambertMaterial, type Object3D, Texture } from "three";
import type { AssetGeometry } from "../../editor/level/assets";

/** An upload that is ready to draw. Each use clones the meshes, and the clones share their geometry. */
export interface LoadedAsset {
  /** In metres, or for an image, in hundreds of pixels. */
  readonly meshes: Group;
  readonly solid: AssetGeometry;
}

export type PlainMesh = Mesh<Mesh["geometry"], MeshLambertMaterial>;

export function meshesIn(object: Object3D): PlainMesh[] {
  return object.children.filter((child): child is PlainMesh => child instanceof Mesh);
}

export function dispose({ meshes }: LoadedAsset): void {
  for (const { geometry, material } of meshesIn(meshes)) {
    geometry.dispose();
    for (const texture of Object.values(material).filter((value) => value instanceof Texture)) {
      texture.dispose();
    }
    material.dispose();
  }
}
