import { DataTexture, LinearFilter, SRGBColorSpace, type WebGLProgramParametersWithUniforms } from "three";
import { colorOf } from "../../editor/review/color-scale";
import type { RailColors } from "../../editor/review/rail-colors";

/** In texels. A segment has a power of two of them, so none is split between rows. */
const rowLength = 1024;

/** The beam's x runs from 0 to 1 along the segment, and so from the middle of its first texel to that of its last. */
const findTexel = /* glsl */ `
  int first = gl_InstanceID * spotsPerSegment;
  vec2 texel = vec2(first % ${rowLength}, first / ${rowLength}) + 0.5;
  vCoat = texel + vec2(position.x * float(spotsPerSegment - 1), 0.0);
`;

/** Most of the colour is its own light, so that it matches the legend in sun and in shade. */
const applyCoat = /* glsl */ `
  if (spotsPerSegment > 0) {
    vec3 colour = textureLod(coat, vCoat / vec2(textureSize(coat, 0)), 0.0).rgb;
    diffuseColor.rgb = 0.25 * colour;
    totalEmissiveRadiance = 0.75 * colour;
  }
`;

/** A coat's colours as a texture, which the rail's shader looks up by segment. The beam itself is not rebuilt. */
export class RailPaint {
  private readonly uniforms = { coat: { value: textureOf(undefined) }, spotsPerSegment: { value: 0 } };
  private coat: RailColors | undefined;

  get isOn(): boolean {
    return this.coat !== undefined;
  }

  addTo(shader: WebGLProgramParametersWithUniforms): void {
    const shared = "uniform int spotsPerSegment;\nvarying vec2 vCoat;";
    Object.assign(shader.uniforms, this.uniforms);
    shader.vertexShader = shader.vertexShader.replace("void main() {", `${shared}\nvoid main() {\n${findTexel}`);
    shader.fragmentShader = shader.fragmentShader
      .replace("void main() {", `${shared}\nuniform sampler2D coat;\nvoid main() {`)
      .replace("#include <emissivemap_fragment>", applyCoat);
  }

  use(coat: RailColors | undefined): void {
    if (coat !== this.coat) {
      this.coat = coat;
      this.uniforms.coat.value.dispose();
      this.uniforms.coat.value = textureOf(coat);
      this.uniforms.spotsPerSegment.value = coat?.spotsPerSegment ?? 0;
    }
  }
}

function textureOf(coat: RailColors | undefined): DataTexture {
  const rows = Math.max(Math.ceil((coat?.values.length ?? 0) / rowLength), 1);
  const bytes = new Uint8Array(4 * rowLength * rows).fill(255);
  coat?.values.forEach((value, i) => {
    bytes.set(colorOf(coat, value), 4 * i);
  });

  const texture = new DataTexture(bytes, rowLength, rows);
  texture.colorSpace = SRGBColorSpace;
  texture.minFilter = LinearFilter;
  texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
