import { ShaderMaterial, Vector3 } from 'three';
import { TEXTURES } from '../../../shared/content/textures.ts';
import { lookOfBand } from '../art/bands.ts';
import { channelsOf } from '../art/colour.ts';
import { FIRST_CRACK, paintGlyphs, TILE_SHARE } from './glyphs.ts';
import { LIGHT_GLSL, type LightField } from './light-field.ts';
import { CELL_VERTICES } from './shown-cells.ts';
import { paintPatterns, TEXTURE_LOOKS } from './textures.ts';

// None of these is declared flat, which is reported to hang or exhaust some Apple GPUs.
const VARYINGS = /* glsl */ `
// Each is a colour as lit. The alphas say how plainly the deposit and the cracks show.
varying vec4 base, accent;
varying vec3 body;
// Places in the atlas: the etching's and the deposit's, and the cracks'.
varying vec4 glyphsAt;
// Its z is how strongly patterns and etchings show.
varying vec3 crackAt;
#ifdef DETAILED
varying vec2 patternAt;
varying vec4 share0, share1, share2;
#endif
`;

// All light is worked out for each vertex and not for each pixel, which lets the game run without a graphics card.
const VERTEX = /* glsl */ `
attribute vec4 weights, textureIndices, tint, rock, deposit, marks;
uniform vec3 palette[${TEXTURES.length}], floors[${TEXTURES.length}], glows[${TEXTURES.length}];
// Where the nearest dark cavern is and how far it glows, and in what colour.
uniform vec3 cavern, cavernGlow;
const vec2 CORNERS[7] = vec2[](vec2(0), vec2(.866, .5), vec2(0, 1), vec2(-.866, .5), vec2(-.866, -.5), vec2(0, -1), vec2(.866, -.5));
${LIGHT_GLSL}${VARYINGS}
vec2 inAtlas(int glyph, vec2 local) {
  return (vec2(glyph & 15, glyph >> 4) + .5 + local * ${TILE_SHARE / 2}) / 16.;
}
void main() {
  int index = gl_VertexID % ${CELL_VERTICES};
  ivec4 textures = ivec4(textureIndices * 255. + .5), cell = ivec4(marks * 255. + .5);
  int role = cell.x & 3, cracks = cell.x >> 3, look = cell.y & 15;
  int etching = int(rock.a * 255. + .5), shape = int(deposit.a * 255. + .5);
  vec2 local = CORNERS[index < 7 ? index : 0];
  vec4 lamps = lampsAt(position.xz);
  vec3 point = position, light = lightFrom(position.xz, lamps);
  float below = smoothstep(-10., 30., position.z) * depthShade, seenShare = airShareAt(position.xz, lamps);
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
  patternAt = vec2(position.x, position.z - position.y * .8) / 120.;
  #endif

  vec3 albedo;
  if (role == 0) {
    // Underground, a floor is dull and darker than any rock, so that walls, figures and warnings stand out from it.
    vec3 dust = mix(ground, floors[textures.x], .85) * .56 * (1. - .6 * tint.a);
    #ifndef DETAILED
    // With no pattern, a tone for each tile keeps the floor from being a blank.
    dust *= .95 + .1 * marks.w;
    #endif
    albedo = mix(ground * (1. - .36 * tint.a), dust, below);
  } else {
    albedo = (mix(ground, rock.rgb, .8) * .84 + .08) * (.9 + .14 * marks.w);
    albedo *= role == 1 ? 1.75 - .8 * tint.a - dot(local, vec2(.04, .07)) : (index < 11 ? .5 : .72) * (index % 2 == 0 ? .3 : 1.);
  }
  base = vec4(albedo * tint.rgb * 1.08 * light, 0);
  // The rock's edges catch the air's light, so that the shape of a tunnel shows with no lamp.
  if (role == 1) base.rgb += air * (1. - tint.a) * .55 * seenShare;
  // Mixed in and not multiplied, so that it keeps its colour on rock of any other. Warm light drives it out.
  float haze = smoothstep(cavern.z + 1., 0., distance(position.xz, cavern.xy)) * (1. - .9 * smoothstep(.15, .5, light.r - light.b));
  base.rgb = mix(base.rgb, cavernGlow * (.3 + dot(albedo, vec3(.2))), haze * ((role == 0 ? .22 : .45) + .05 * sin(seconds * 1.4)));
  accent = vec4(glows[look] * (.62 + .3 * light.r + .14 * sin(seconds * 1.3 + position.x * .02 + marks.w * 3.)) * seenShare, cracks);
  body = vec3(0);

  float turn = float(cell.y >> 4) * 1.0472;
  vec2 turned = vec2(local.x * cos(turn) + local.y * sin(turn), local.y * cos(turn) - local.x * sin(turn));
  if (shape >= 192) {
    base.a = 1.;
    body = deposit.rgb * (.42 + .1 * sin(seconds * 3. + position.x * .06)) * (.3 + .7 * seenShare);
    accent.rgb = mix(deposit.rgb, vec3(1), .45) * (.3 + .7 * seenShare);
  } else if (shape >= 128) {
    base.a = 1.;
    accent.rgb = base.rgb * 1.5 + .12 * seenShare;
  } else if (shape >= 64) {
    vec2 centre = position.xz - local * 18.475;
    float seen = max(smoothstep(sight.z + 24., sight.z - 8., distance(centre, sight.xy)), smoothstep(.2, .4, lampsAt(centre).a));
    float glint = pow(max(0., sin(seconds * 1.9 - (position.x + position.z) * .016)), 24.);
    vec3 shine = max(min(light, 1.1), .8), bright = dot(deposit.rgb, vec3(1)) < .7 ? vec3(.56, .58, .68) : deposit.rgb * .9 + .2;
    if (seen > .02) {
      base.a = seen;
      body = deposit.rgb * shine * (.55 + .25 * glint);
      accent.rgb = mix(base.rgb, bright * shine + .4 * glint, seen);
      etching = cell.z;
      turned = local * 1.04;
    }
  }
  if ((cell.x & 4) != 0) {
    point += vec3(1.5 * sin(seconds * 55.), role == 2 && index % 2 == 0 ? 0. : 3., .8 * sin(seconds * 43.));
    base.rgb = base.rgb * 1.2 + vec3(.12, .1, .06);
    body += .1;
  }
  if (role == 2) {
    etching = 0;
    base.a = accent.a = 0.;
  }
  float relief = role == 0 ? 1. - .55 * below : 1.;
  #ifndef DETAILED
  // Floors and rock that is nearly black go without an etching, and so without a sample.
  relief = role == 1 && etching != 0 ? max(base.a, smoothstep(.12, .3, seenShare + 1. - below)) : 0.;
  #endif
  point.y += 7. * crestAt(position.xz);
  glyphsAt = vec4(inAtlas(etching, turned), inAtlas(shape, local));
  crackAt = vec3(inAtlas(${FIRST_CRACK - 1} + cracks, local * vec2(marks.w > .5 ? 1 : -1, 1)), relief);
  gl_Position = projectionMatrix * (viewMatrix * vec4(point, 1));
}`;

const FRAGMENT = /* glsl */ `
uniform sampler2D patterns[3], glyphs;
${VARYINGS}
#define GLYPH(at) textureLod(glyphs, at, 0.).rgb
void main() {
  vec3 colour = base.rgb;
  #ifdef DETAILED
  colour *= 1. + crackAt.z * .52 * (-.5 + dot(texture(patterns[0], patternAt), share0) + dot(texture(patterns[1], patternAt), share1) + dot(texture(patterns[2], patternAt), share2));
  #endif
  // In software a sample costs more than all the rest, so none is taken that would not show.
  vec3 etching = vec3(0), crack = vec3(0);
  if (crackAt.z > 0.) etching = GLYPH(glyphsAt.xy) * crackAt.z;
  if (accent.a > .5) crack = GLYPH(crackAt.xy);
  if (base.a > 0.) {
    vec3 shape = GLYPH(glyphsAt.zw) * base.a;
    colour = colour * (1. - shape.r - shape.g - shape.b) + body * shape.r + .03 * shape.g + accent.rgb * shape.b;
  }
  colour = mix(colour * (1. - .42 * etching.g + .26 * etching.b), accent.rgb, etching.r);
  colour = mix(colour * (1. + .35 * crack.g) + .12 * crack.g, vec3(.04, .03, .03), crack.r);
  gl_FragColor = vec4(colour, 1);
}`;

function byTexture(colourOf: (name: (typeof TEXTURES)[number]) => number): { value: Float32Array } {
  return { value: Float32Array.from(TEXTURES.flatMap((name) => channelsOf(colourOf(name)))) };
}

/** The one material of all chunks. */
export class TerrainMaterial extends ShaderMaterial {
  constructor(light: LightField) {
    super({
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      uniforms: {
        ...light.uniforms,
        palette: byTexture((name) => TEXTURE_LOOKS[name][0]),
        floors: byTexture((name) => lookOfBand({ textures: [name] }).floor),
        glows: byTexture((name) => lookOfBand({ textures: [name] }).glow),
        cavern: { value: new Vector3() },
        cavernGlow: { value: new Vector3() },
        patterns: { value: paintPatterns() },
        glyphs: { value: paintGlyphs() },
      },
    });
  }

  /** Without detail there are no patterns and floors are bare, so most pixels take one sample or none. */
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
