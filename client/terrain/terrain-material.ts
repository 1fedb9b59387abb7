import { ShaderMaterial, Vector3 } from 'three';
import { TEXTURES } from '../../shared/content/textures.ts';
import { channelsOf } from '../art/colour.ts';
import { CELL_VERTICES } from './chunk-geometry.ts';
import { LIGHT_GLSL, type LightField } from './light-field.ts';
import { FIRST_CRACK, paintGlyphs, paintPatterns, TEXTURE_LOOKS } from './textures.ts';

const VARYINGS = /* glsl */ `
varying vec3 albedo;
varying vec4 place;
// Within the cell from -1 to 1, then 0 at its centre and 1 at its edge.
varying vec3 local;
// None of these is declared flat, which is reported to hang or exhaust some Apple GPUs.
varying vec4 centreOre, cellMarks;
#ifdef DETAILED
varying vec4 share0, share1, share2;
#endif
`;

const VERTEX = /* glsl */ `
attribute vec4 weights, textureIndices, tint, rock, marks;
uniform vec3 palette[${TEXTURES.length}];
const vec2 CORNERS[7] = vec2[](vec2(0), vec2(.866, .5), vec2(0, 1), vec2(-.866, .5), vec2(-.866, -.5), vec2(0, -1), vec2(.866, -.5));
${VARYINGS}
void main() {
  int index = gl_VertexID % ${CELL_VERTICES};
  ivec4 textures = ivec4(textureIndices * 255. + .5);
  vec3 ground = palette[textures.x] * weights.x + palette[textures.y] * weights.y
    + palette[textures.z] * weights.z + palette[textures.w] * weights.w;
  #ifdef DETAILED
  // Spread over all twelve textures, the weights blend rightly between vertices with different channels.
  share0 = share1 = share2 = vec4(0);
  for (int slot = 0; slot < 4; slot++) {
    share0 += vec4(equal(ivec4(textures[slot]), ivec4(0, 1, 2, 3))) * weights[slot];
    share1 += vec4(equal(ivec4(textures[slot]), ivec4(4, 5, 6, 7))) * weights[slot];
    share2 += vec4(equal(ivec4(textures[slot]), ivec4(8, 9, 10, 11))) * weights[slot];
  }
  #endif
  vec4 cell = vec4(floor(marks.xyz * 255. + .5), marks.w), ore = vec4(rock.rgb, floor(rock.a * 255. + .5));
  cellMarks = cell;
  centreOre = vec4(index == 0 ? ore.rgb : vec3(0), ore.a);
  local = index < 7 ? vec3(CORNERS[index], min(float(index), 1.)) : vec3(0);
  place = vec4(position.xz, position.x, position.z - position.y * .8);
  if (cell.x == 0.) {
    // A floor is darker than the rock above it, and darker still in the corners where rock stands.
    vec3 dust = mix(ground, vec3(dot(ground, vec3(.33))), .3) * .58;
    albedo = mix(ground, dust, smoothstep(-10., 30., position.z) * depthShade) * (1. - .5 * tint.a);
  } else {
    vec3 stone = index == 0 && ore.a < 255. ? ground : mix(ground, rock.rgb, .72);
    albedo = stone * (.94 + .14 * marks.w) * (index < 7 ? 1.42 - .42 * tint.a - dot(local.xy, vec2(.05, .09)) : 1.);
    if (index >= 7) albedo *= (index < 11 ? .5 : .72) * (index % 2 == 0 ? .5 : 1.);
  }
  albedo *= tint.rgb * 1.08;
  gl_Position = projectionMatrix * viewMatrix * vec4(position, 1);
}`;

const FRAGMENT = /* glsl */ `
uniform sampler2D patterns[3], glyphs;
${LIGHT_GLSL}${VARYINGS}
vec2 glyph(float index, vec2 at) {
  return textureLod(glyphs, (vec2(mod(index, 4.), floor(index / 4.)) + clamp(at * .5 + .5, .01, .99)) / 4., 0.).rg;
}
void main() {
  vec4 cell = vec4(floor(cellMarks.xyz + .5), cellMarks.w);
  // Only a cell's centre has the ore's colour, so dividing by the centre's share gives it back whole.
  vec4 ore = vec4(centreOre.rgb / max(1. - local.z, .01), floor(centreOre.a + .5));
  vec2 uv = place.zw / 120.;
  #ifdef DETAILED
  float pattern = dot(texture(patterns[0], uv), share0) + dot(texture(patterns[1], uv), share1) + dot(texture(patterns[2], uv), share2);
  vec3 colour = albedo * (.66 + .68 * pattern);
  #else
  vec3 colour = albedo;
  #endif
  vec4 light = lightAt(place.xy);
  vec3 glow = vec3(0);
  if (cell.x == 1.) {
    colour *= 1. - .3 * smoothstep(.86, 1., local.z);
    // The tell of a sealed hollow: the rock is a little paler and colder, with a dimple.
    if (cell.z > 0.) colour = mix(colour, vec3(.5, .56, .66), .14) * (1. - .3 * smoothstep(.3, .16, length(local.xy)));
    if (ore.a < 255.) {
      vec2 shape = glyph(ore.a, local.xy * vec2(cell.w > .5 ? 1.1 : -1.1, 1.1));
      bool isDark = dot(ore.rgb, vec3(1)) < .7;
      vec3 metal = ore.rgb * (1.1 - .25 * local.y);
      colour = mix(mix(colour, isDark ? vec3(.72, .7, .68) : colour * .3, shape.g * .8), metal, shape.r);
      float glint = pow(max(0., sin(seconds * 1.7 + cell.w * 60. - local.x - local.y)), 30.);
      glow = light.a * (isDark ? vec3(.22) * (shape.g - shape.r * .7) + shape.r * glint * .3 : shape.r * (metal * .75 + glint * .5));
    }
    if (cell.y > 0.) {
      vec2 crack = glyph(${FIRST_CRACK}. + cell.y - 1., local.xy * vec2(cell.w > .5 ? 1 : -1, 1));
      colour = mix(colour * (1. + .35 * crack.g), vec3(.04, .03, .03), crack.r);
      glow *= 1. - crack.r;
    }
  }
  gl_FragColor = vec4(colour * light.rgb + max(glow, 0.) * (1.15 - min(1., light.r)), 1);
}`;

/** The one material of all chunks. */
export class TerrainMaterial extends ShaderMaterial {
  constructor(light: LightField) {
    super({
      vertexShader: `uniform float depthShade;${VERTEX}`,
      fragmentShader: FRAGMENT,
      uniforms: {
        ...light.uniforms,
        palette: { value: TEXTURES.map((name) => new Vector3(...channelsOf(TEXTURE_LOOKS[name][0]))) },
        patterns: { value: paintPatterns() },
        glyphs: { value: paintGlyphs() },
      },
    });
  }

  /** Without detail there are no patterns, which saves three of a pixel's four samples. */
  setDetailed(isDetailed: boolean): void {
    if (isDetailed === 'DETAILED' in this.defines) return;
    this.defines = isDetailed ? { DETAILED: 1 } : {};
    this.needsUpdate = true;
  }

  override dispose(): void {
    for (const texture of [...this.uniforms.patterns.value, this.uniforms.glyphs.value]) texture.dispose();
    super.dispose();
  }
}
