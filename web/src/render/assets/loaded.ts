import { type Group, type Material, Mesh, type MeshLambertMaterial, type Object3D, Texture } from "three";
import type { AssetGeometry } from "../../editor/level/assets";

/** An upload, ready to draw. Whoever shows it takes a clone of the meshes, which shares their geometry. */
export interface Loaded {
  /** In metres, or for an image, in hundreds of pixels. */
  readonly meshes: Group;
  readonly solid: AssetGeometry;
}

export type PlainMesh = Mesh<Mesh["geometry"], MeshLambertMaterial>;

export function meshesIn(object: Object3D): PlainMesh[] {
  return object.children.filter((child): child is PlainMesh => child instanceof Mesh);
}

export function dispose({ meshes }: Loaded): void {
  for (const { geometry, material } of meshesIn(meshes)) {
    geometry.dispose();
    disposeWithTextures(material);
  }
}

function disposeWithTextures(material: Material): void {
  for (const value of Object.values(material)) {
    if (value instanceof Texture) {
      value.dispose();
    }
  }
  material.dispose();
}
