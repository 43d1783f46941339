import { CapsuleGeometry, Group, Mesh, MeshPhongMaterial, SphereGeometry } from "three";
import { basisOutOf } from "../../core/math/rotation";
import { palette } from "../../render/scene/palette";
import { metresPerUnit, type SceneSpace } from "../../render/scene/scene-space";
import type { Capsule } from "../physics/collider";
import type { RiderPose } from "../rider/pose";
import { frameOf, inWorld } from "../world/live-wagon";

const crouchedShare = 0.68;

/** Draws a rider as their collision capsule, with a visor and a pack to show which way they face. */
export class RiderModel extends Group {
  private readonly trunk = new Group();
  private readonly meshes: Mesh<CapsuleGeometry | SphereGeometry, MeshPhongMaterial>[];

  constructor(
    color: string,
    readonly capsule: Capsule,
  ) {
    super();
    this.matrixAutoUpdate = false;
    const [radius, height] = [capsule.radius * metresPerUnit, capsule.height * metresPerUnit];
    const suit = new MeshPhongMaterial({ color, shininess: 20, emissive: color, emissiveIntensity: 0.12 });
    const dark = new MeshPhongMaterial({ color: palette.glass, shininess: 90, specular: "#8899aa" });

    const body = new Mesh(new CapsuleGeometry(radius, height - 2 * radius, 12, 32), suit);
    body.position.y = height / 2;
    body.castShadow = true;

    const visor = new Mesh(visorOf(radius), dark);
    visor.position.y = height - radius;

    const pack = new Mesh(new CapsuleGeometry(0.5 * radius, 0.2 * height, 4, 12), dark);
    pack.position.set(-0.85 * radius, 0.58 * height, 0);
    pack.scale.set(0.7, 1, 1.25);

    this.meshes = [body, visor, pack];
    this.add(this.trunk.add(...this.meshes));
  }

  place(pose: RiderPose, space: SceneSpace): void {
    space.oriented(inWorld(pose), basisOutOf(pose.basis, frameOf(pose.wagon).basis), this.matrix);
    this.matrixWorldNeedsUpdate = true;
    this.trunk.scale.y = pose.isCrouched ? crouchedShare : 1;
  }

  override dispose(): void {
    this.removeFromParent();
    for (const { geometry, material } of this.meshes) {
      geometry.dispose();
      material.dispose();
    }
  }
}

/** A band that lies just outside the front of the head. */
function visorOf(radius: number): SphereGeometry {
  const [width, height] = [0.6 * Math.PI, 0.15 * Math.PI];
  return new SphereGeometry(1.02 * radius, 24, 6, Math.PI - width / 2, width, Math.PI / 2 - height, height);
}
