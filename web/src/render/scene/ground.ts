import { Mesh, MeshLambertMaterial, PlaneGeometry, Vector3 } from "three";
import type { Camera } from "../../editor/view/camera";
import { palette } from "./palette";
import { metresPerUnit, type SceneSpace } from "./scene-space";

/**
 * Lines a pixel wide, at two spacings. Each set fades out as its
 * lines crowd together, before they can shimmer.
 */
const gridFunctions = /* glsl */ `
  varying vec2 onGrid;
  float gridLines(vec2 cells) {
    vec2 cellsPerPixel = fwidth(cells);
    vec2 lines = 1.0 - min(abs(fract(cells - 0.5) - 0.5) / cellsPerPixel, 1.0);
    return max(lines.x, lines.y) * (1.0 - smoothstep(0.02, 0.16, max(cellsPerPixel.x, cellsPerPixel.y)));
  }
`;
const gridShading = "diffuseColor.rgb *= 1.0 + 0.16 * gridLines(onGrid) + 0.2 * gridLines(onGrid / 10.0);";

/** The plane at height 0, with its grid. It writes no depth, so a rail that dips under it stays visible. */
export class Ground extends Mesh<PlaneGeometry, MeshLambertMaterial> {
  /** The plane's middle in grid cells, and its size in them. */
  private readonly grid = new Vector3();

  constructor() {
    // It is cut into tiles, because interpolation across one huge triangle is imprecise.
    super(new PlaneGeometry(1, 1, 16, 16).rotateX(-Math.PI / 2), new MeshLambertMaterial({ color: palette.ground }));
    this.material.depthWrite = false;
    this.material.onBeforeCompile = (shader) => {
      shader.uniforms.grid = { value: this.grid };
      shader.vertexShader = shader.vertexShader.replace(
        "void main() {",
        "uniform vec3 grid;\nvarying vec2 onGrid;\nvoid main() {\nonGrid = grid.xy + position.xz * grid.z;",
      );
      shader.fragmentShader = shader.fragmentShader
        .replace("void main() {", `${gridFunctions}\nvoid main() {`)
        .replace("#include <color_fragment>", gridShading);
    };
    this.receiveShadow = true;
    this.renderOrder = -1;
  }

  /** Keeps the plane under the camera. It extends `reach` centimetres each way. */
  followCamera(camera: Camera, reach: number, space: SceneSpace): void {
    const [x, y] = camera.viewpoint.target;
    space.position([x, y, 0], this.position);
    this.scale.setScalar(2 * reach * metresPerUnit);

    const cell = gridCell(camera);
    this.grid.set((x / cell) % 10, (y / cell) % 10, (2 * reach) / cell);
  }
}

/** The side of a small grid square in centimetres: a metre, or ten, or a hundred, as the camera draws back. */
function gridCell({ viewpoint }: Camera): number {
  return Math.max(10 ** Math.floor(Math.log10(viewpoint.distance / 5)), 100);
}
