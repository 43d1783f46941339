import { Color, Mesh, PlaneGeometry, ShaderMaterial, Vector3 } from "three";
import type { Camera } from "../../editor/view/camera";
import { palette } from "./palette";

const vertexShader = /* glsl */ `
  uniform vec3 rise;
  uniform vec2 spread;
  varying vec2 sight;
  void main() {
    // The lower edge is lifted to the horizon, since the screen is already cleared to what is under it.
    float horizon = -(rise.z + rise.x * position.x * spread.x) / max(rise.y * spread.y, 1e-6);
    vec2 corner = vec2(position.x, position.y < 0.0 ? clamp(horizon, -9.0, 1.0) : 1.0);
    sight = corner * spread;
    gl_Position = vec4(corner, 1.0, 1.0);
  }
`;

const fragmentShader = /* glsl */ `
  uniform vec3 rise;
  uniform vec3 horizon;
  uniform vec3 zenith;
  varying vec2 sight;
  void main() {
    float elevation = dot(normalize(vec3(sight, 1.0)), rise);
    gl_FragColor = vec4(mix(horizon, zenith, 1.0 - exp(-6.0 * max(elevation, 0.0))), 1.0);
    #include <colorspace_fragment>
  }
`;

/** A gradient behind everything, from the colour of the fog at the horizon. */
export class Sky extends Mesh<PlaneGeometry, ShaderMaterial> {
  /** World up, in the camera's right, up and forward. */
  private readonly rise = new Vector3();
  /** The tangents of half the field of view. */
  private readonly spread = [0, 0];

  constructor() {
    super(new PlaneGeometry(2, 2), new ShaderMaterial({ vertexShader, fragmentShader, depthWrite: false }));
    this.material.uniforms = {
      rise: { value: this.rise },
      spread: { value: this.spread },
      horizon: { value: new Color(palette.horizon) },
      zenith: { value: new Color(palette.zenith) },
    };
    this.frustumCulled = false;
    this.renderOrder = -2;
  }

  followCamera({ right, up, forward, width, height, focalLength, viewpoint }: Camera): void {
    const perPixel = viewpoint.orthographic ? 0 : 1 / focalLength;
    this.rise.set(right[2], up[2], forward[2]);
    this.spread[0] = (width / 2) * perPixel;
    this.spread[1] = (height / 2) * perPixel;
  }
}
