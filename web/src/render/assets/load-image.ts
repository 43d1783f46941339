import { DoubleSide, Group, Mesh, MeshLambertMaterial, PlaneGeometry, SRGBColorSpace, Texture } from "three";
import { imageGeometry } from "../../editor/level/assets";
import { metresPerUnit } from "../scene/scene-space";
import type { LoadedAsset } from "./loaded-asset";

/** In full daylight, this tint leaves the image about as bright as it is in a viewer. */
const tint = "#d8d8d8";

export async function loadImage(file: Blob): Promise<LoadedAsset> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
  } catch {
    throw new Error("this browser cannot decode the image");
  } finally {
    URL.revokeObjectURL(image.src);
  }

  const map = Object.assign(new Texture(image), { colorSpace: SRGBColorSpace, anisotropy: 8, needsUpdate: true });
  // Like the ground, a plan writes no depth, and is drawn behind a floor at the same height.
  const material = new MeshLambertMaterial({ map, color: tint, side: DoubleSide, transparent: true });
  Object.assign(material, { depthWrite: false, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 });

  const { naturalWidth: width, naturalHeight: height } = image;
  const plane = new PlaneGeometry(width * metresPerUnit, height * metresPerUnit, 8, 8).rotateX(-Math.PI / 2);
  const mesh = Object.assign(new Mesh(plane, material), { receiveShadow: true });
  return { meshes: new Group().add(mesh), solid: imageGeometry(width, height) };
}
