import { Fog, HemisphereLight, OrthographicCamera, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { SunLight } from "three/addons/lights/SunLight.js";
import type { Line } from "../ride/line";
import type { LiveTrain } from "../sync/trains";
import { type Camera, fieldOfView } from "../view/camera";
import { Blocks } from "./blocks";
import { Ground } from "./ground";
import { palette } from "./palette";
import { Platforms } from "./platforms";
import { Pylons } from "./pylons";
import { Rail } from "./rail";
import { Sky } from "./sky";
import { direction, metresPerUnit, Space } from "./space";
import { type Ghost, Trains } from "./trains";

/** All that decides one frame. */
export interface Picture {
  readonly line: Line;
  readonly trains: readonly LiveTrain[];
  readonly ghost: Ghost | undefined;
  readonly camera: Camera;
  readonly showGround: boolean;
  readonly showPylons: boolean;
  readonly showPlatforms: boolean;
}

/** Sharper screens cost four times the pixels for little that the eye can see. */
const mostPixelRatio = 2;

/** Draws a layout with three.js. It throws at once where there is no WebGL. */
export class World {
  readonly renderer: WebGLRenderer;

  private readonly scene = new Scene();
  private readonly fog = new Fog(palette.horizon);
  private readonly sun = new SunLight("#fff3e0", 2.3);
  private readonly perspective = new PerspectiveCamera((fieldOfView * 180) / Math.PI);
  private readonly orthographic = new OrthographicCamera();

  private readonly sky = new Sky();
  private readonly ground = new Ground();
  private readonly rail = new Rail();
  private readonly pylons = new Pylons();
  private readonly platforms = new Platforms();
  private readonly blocks = new Blocks();
  private readonly trains = new Trains();

  private space = new Space();
  private built: { line: Line; space: Space } | undefined;

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;

    direction([-0.42, 0.56, 0.72], this.sun.position);
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.set(2048, 2048);
    this.sun.shadow.radius = 2;

    this.scene.fog = this.fog;
    this.scene.add(this.sun, new HemisphereLight("#d6e5ff", "#b4b9c2", 1.7), this.sky, this.ground);
    this.scene.add(this.rail, this.pylons, this.platforms, this.blocks, this.trains);
  }

  resize(width: number, height: number): void {
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, mostPixelRatio));
  }

  draw(picture: Picture): void {
    const { line, camera } = picture;
    const space = this.space.near(camera.viewpoint.target, camera.viewpoint.distance);
    this.space = space;

    if (this.built?.line !== line || this.built.space !== space) {
      this.built = { line, space };
      this.rail.update(line, space);
      this.pylons.update(line, space);
      this.platforms.update(line, space);
      this.blocks.update(line.layout.blocks, space);
    }
    this.trains.update(picture.trains, picture.ghost, space);

    this.ground.visible = picture.showGround;
    this.pylons.visible = picture.showPylons && this.pylons.count > 0;
    this.platforms.visible = picture.showPlatforms;
    this.renderer.render(this.scene, this.aim(camera));
  }

  /** Sets the lens, and scales the fog and the shadows' reach to how far the camera stands back. */
  private aim(camera: Camera): PerspectiveCamera | OrthographicCamera {
    const { distance, orthographic, target } = camera.viewpoint;
    const metres = distance * metresPerUnit;
    const sight = 5 * metres + 600;

    this.fog.near = orthographic ? 2 * sight : metres * 0.9;
    this.fog.far = orthographic ? 3 * sight : sight;
    this.sun.shadow.camera.far = orthographic ? sight : 3 * metres + 120;
    this.sun.shadow.normalBias = metres / 900 + 0.08;
    this.sun.shadow.intensity = orthographic ? 0 : 1;
    this.sky.follow(camera);
    this.rail.follow(camera);
    this.ground.follow(camera, (1.6 * sight) / metresPerUnit, this.space);

    const lens = orthographic ? this.orthographic : this.perspective;
    if (lens instanceof PerspectiveCamera) {
      Object.assign(lens, { aspect: camera.width / camera.height, near: metres / 100, far: sight });
    } else {
      const half = metres / camera.focalLength / 2;
      const [right, top] = [camera.width * half, camera.height * half];
      Object.assign(lens, { left: -right, right, top, bottom: -top, near: -2 * sight, far: 2 * sight });
    }
    lens.updateProjectionMatrix();
    this.space.position(camera.eye, lens.position);
    direction(camera.up, lens.up);
    lens.lookAt(this.space.position(target));
    return lens;
  }
}
