import { DataTexture, LinearFilter, SRGBColorSpace, type WebGLProgramParametersWithUniforms } from "three";
import { colorOf } from "../../editor/review/color-scale";
import type { RailColors } from "../../editor/review/rail-colors";

/** In texels. A segment has a power of two of them, so none is split between rows. */
const rowLength = 1024;

/** The beam's x runs from 0 to 1 along the segment, and so from the middle of its first texel to that of its last. */
const findTexel = /* glsl */ `
  int first = gl_InstanceID * spotsPerSegment;
  vec2 texel = vec2(first % ${rowLength}, first / ${rowLength}) + 0.5;
  vColorTexel = texel + vec2(position.x * float(spotsPerSegment - 1), 0.0);
`;

/** The color is mostly emissive, so that it matches the legend both in sun and in shade. */
const applyColors = /* glsl */ `
  if (spotsPerSegment > 0) {
    vec3 railColor = textureLod(railColors, vColorTexel / vec2(textureSize(railColors, 0)), 0.0).rgb;
    diffuseColor.rgb = 0.25 * railColor;
    totalEmissiveRadiance = 0.75 * railColor;
  }
`;

/** Holds the rail's colors as a texture that the shader reads by segment, so the beam is not rebuilt for them. */
export class RailColorTexture {
  private readonly uniforms = { railColors: { value: textureOf(undefined) }, spotsPerSegment: { value: 0 } };
  private railColors: RailColors | undefined;

  get isOn(): boolean {
    return this.railColors !== undefined;
  }

  addTo(shader: WebGLProgramParametersWithUniforms): void {
    const shared = "uniform int spotsPerSegment;\nvarying vec2 vColorTexel;";
    Object.assign(shader.uniforms, this.uniforms);
    shader.vertexShader = shader.vertexShader.replace("void main() {", `${shared}\nvoid main() {\n${findTexel}`);
    shader.fragmentShader = shader.fragmentShader
      .replace("void main() {", `${shared}\nuniform sampler2D railColors;\nvoid main() {`)
      .replace("#include <emissivemap_fragment>", applyColors);
  }

  /** Colours the beam by a value, or with none leaves it plain. */
  use(railColors: RailColors | undefined): void {
    if (railColors !== this.railColors) {
      this.railColors = railColors;
      this.uniforms.railColors.value.dispose();
      this.uniforms.railColors.value = textureOf(railColors);
      this.uniforms.spotsPerSegment.value = railColors?.spotsPerSegment ?? 0;
    }
  }
}

function textureOf(railColors: RailColors | undefined): DataTexture {
  const rows = Math.max(Math.ceil((railColors?.values.length ?? 0) / rowLength), 1);
  const bytes = new Uint8Array(4 * rowLength * rows).fill(255);
  railColors?.values.forEach((value, i) => {
    bytes.set(colorOf(railColors, value), 4 * i);
  });

  const texture = new DataTexture(bytes, rowLength, rows);
  texture.colorSpace = SRGBColorSpace;
  texture.minFilter = LinearFilter;
  texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
