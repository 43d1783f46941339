import { Fog, type Object3D, OrthographicCamera, PerspectiveCamera, Scene } from "three";
import type { Block } from "../../core/document/records.generated";
import type { OrientedBox } from "../../core/math/oriented-box";
import type { Line } from "../../core/ride/line";
import type { RailColors } from "../../editor/review/rail-colors";
import { type Camera, fieldOfView } from "../../editor/view/camera";
import type { Cabin } from "../../editor/view/ride-cameras";
import type { LiveTrain } from "../../sync/live-trains";
import type { Library } from "../assets/asset-loader";
import { Backdrops } from "./backdrops";
import { Blocks } from "./blocks";
import { Crates } from "./crates";
import { Daylight } from "./daylight";
import { GrindRails } from "./grind-rails";
import { Ground } from "./ground";
import { palette } from "./palette";
import { Platforms } from "./platforms";
import { Pylons } from "./pylons";
import { Rail } from "./rail";
import { Screen } from "./screen";
import { Sky } from "./sky";
import { direction, metresPerUnit, Space } from "./space";
import { type Ghost, Trains } from "./trains";

/** What a playtest adds to the scene. It brings its own trains, whose doors open. */
export interface Cast extends Object3D {
  place(space: Space): void;
}

/** All that decides one frame. */
export interface Picture {
  readonly line: Line;
  readonly trains: readonly LiveTrain[];
  readonly ghost: Ghost | undefined;
  readonly coat: RailColors | undefined;
  readonly cabin: Cabin | undefined;
  /** The layout's blocks, less what the section cut takes away. */
  readonly blocks: readonly Block[];
  /** Crates that are loose in a playtest, to be drawn in place of the layout's own. */
  readonly crates?: readonly OrientedBox[];
  readonly cast?: Cast;
  readonly cut: number | undefined;
  readonly camera: Camera;
  readonly showGround: boolean;
  readonly showPylons: boolean;
  readonly showPlatforms: boolean;
}

/** Draws a layout with three.js. */
export class World {
  readonly screen: Screen;

  private readonly scene = new Scene();
  private readonly fog = new Fog(palette.horizon);
  private readonly daylight: Daylight;
  private readonly perspective = new PerspectiveCamera((fieldOfView * 180) / Math.PI);
  private readonly orthographic = new OrthographicCamera();

  private readonly sky = new Sky();
  private readonly ground = new Ground();
  private readonly rail = new Rail();
  private readonly grindRails = new GrindRails();
  private readonly pylons = new Pylons();
  private readonly platforms = new Platforms();
  private readonly blocks = new Blocks();
  private readonly crates = new Crates();
  private readonly backdrops: Backdrops;
  private readonly trains: Trains;

  private space = new Space();
  private built: { line: Line; space: Space } | undefined;

  constructor(canvas: HTMLCanvasElement, library: Library, softwareRendering: boolean) {
    this.screen = new Screen(canvas, softwareRendering);
    this.daylight = new Daylight(softwareRendering);
    this.backdrops = new Backdrops(library);
    this.trains = new Trains(library);

    this.scene.fog = this.fog;
    this.scene.add(this.daylight, this.sky, this.ground);
    this.scene.add(this.rail, this.grindRails, this.pylons, this.platforms);
    this.scene.add(this.blocks, this.crates, this.backdrops, this.trains);
  }

  draw(picture: Picture, halfResolution: boolean): void {
    const { line, camera } = picture;
    const space = this.space.near(camera.viewpoint.target, camera.viewpoint.distance);
    this.space = space;

    if (this.built?.line !== line || this.built.space !== space) {
      this.built = { line, space };
      this.rail.update(line, space);
      this.grindRails.update(line, space);
      this.pylons.update(line, space);
      this.platforms.update(line, space);
    }
    this.rail.wear(picture.coat);
    this.blocks.update(picture.blocks, space);
    this.crates.update(line.layout.crates, picture.crates, space);
    this.backdrops.update(line.layout.backdrops, picture.cut, space);
    this.trains.update(picture.cast ? [] : picture.trains, picture.ghost, space, picture.cabin);
    if (picture.cast) {
      this.scene.add(picture.cast);
      picture.cast.place(space);
    }

    this.ground.visible = picture.showGround;
    this.pylons.visible = picture.showPylons && this.pylons.count > 0;
    this.platforms.visible = picture.showPlatforms;
    this.screen.show(this.scene, this.aim(camera), camera, halfResolution);
  }

  /** Sets the lens, and scales the fog and the shadows' reach to how far the camera stands back. */
  private aim(camera: Camera): PerspectiveCamera | OrthographicCamera {
    const { distance, orthographic, target } = camera.viewpoint;
    const metres = distance * metresPerUnit;
    const sight = 5 * metres + 600;

    this.fog.near = orthographic ? 2 * sight : metres * 0.9;
    this.fog.far = orthographic ? 3 * sight : sight;
    this.daylight.follow(camera, this.space);
    this.sky.follow(camera);
    this.rail.follow(camera);
    this.grindRails.follow(camera);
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
