import { Group, type MeshLambertMaterial, Plane, Vector3 } from "three";
import type { Backdrop } from "../../core/document/records.generated";
import { basisOf } from "../../core/math/rotation";
import type { AssetLoader } from "../assets/asset-loader";
import { type LoadedAsset, meshesIn } from "../assets/loaded-asset";
import type { SceneSpace } from "./scene-space";

const stretch = new Vector3();

/** The designer's own levels and ground plans. */
export class Backdrops extends Group {
  private readonly shown = new Map<string, BackdropModel>();
  /** The plane of the section cut. Everything above it is clipped. */
  private readonly clipPlane = new Plane(new Vector3(0, -1, 0));

  constructor(private readonly assetLoader: Pick<AssetLoader, "get">) {
    super();
  }

  update(backdrops: readonly Backdrop[], cut: number | undefined, space: SceneSpace): void {
    for (const [id, shown] of this.shown) {
      const backdrop = backdrops.find((candidate) => candidate.id === id);
      if (!backdrop || this.assetLoader.get(backdrop.asset) !== shown.source) {
        shown.discard();
        this.shown.delete(id);
      }
    }

    this.clipPlane.constant = space.position([0, 0, cut ?? 0]).y;
    for (const backdrop of backdrops) {
      const source = this.assetLoader.get(backdrop.asset);
      if (source && !this.shown.has(backdrop.id)) {
        const shown = new BackdropModel(source);
        this.shown.set(backdrop.id, shown);
        this.add(shown.meshes);
      }
      this.shown.get(backdrop.id)?.update(backdrop, cut === undefined ? undefined : this.clipPlane, space);
    }
  }
}

/** One backdrop's meshes. It has materials of its own, for its opacity and for the cut. */
class BackdropModel {
  readonly meshes: Group;
  /** Maps each of the asset's materials to this backdrop's copy. */
  private readonly materials = new Map<MeshLambertMaterial, MeshLambertMaterial>();
  private last: { backdrop: Backdrop; clipPlane: Plane | undefined; space: SceneSpace } | undefined;

  constructor(readonly source: LoadedAsset) {
    this.meshes = source.meshes.clone();
    this.meshes.matrixAutoUpdate = false;
    for (const mesh of meshesIn(this.meshes)) {
      const copy = this.materials.get(mesh.material) ?? mesh.material.clone();
      this.materials.set(mesh.material, copy);
      mesh.material = copy;
    }
  }

  update(backdrop: Backdrop, clipPlane: Plane | undefined, space: SceneSpace): void {
    const { last, meshes } = this;
    if (last?.backdrop === backdrop && last.clipPlane === clipPlane && last.space === space) {
      return;
    }
    this.last = { backdrop, clipPlane, space };

    space.oriented(backdrop.position, basisOf(backdrop.rotation), meshes.matrix);
    meshes.matrix.scale(stretch.setScalar(backdrop.scale));
    meshes.matrixWorldNeedsUpdate = true;
    meshes.visible = backdrop.opacity > 0;

    const isFaded = backdrop.opacity < 1;
    for (const [original, copy] of this.materials) {
      const transparent = original.transparent || isFaded;
      copy.needsUpdate = transparent !== copy.transparent;
      Object.assign(copy, { transparent, opacity: original.opacity * backdrop.opacity, forceSinglePass: true });
      Object.assign(copy, { clippingPlanes: clipPlane ? [clipPlane] : null, clipShadows: true });
    }
    for (const mesh of meshesIn(meshes)) {
      mesh.castShadow = !mesh.material.transparent;
    }
  }

  discard(): void {
    this.meshes.removeFromParent();
    for (const copy of this.materials.values()) {
      copy.dispose();
    }
  }
}
