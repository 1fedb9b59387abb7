import type { IUniform } from 'three';
import type { Point } from '../../shared/hex/plane.ts';

/** A light that rock stops. */
export interface LightSource extends Point {
  /** In world units: where it has faded to nothing. */
  radius: number;
  /** As 0xRRGGBB. */
  colour: number;
  /** 1 shows what is next to it in its own colours. */
  strength: number;
}

/**
 * For either stage of a `ShaderMaterial` that has a `LightField`'s uniforms. Colours are sRGB throughout: pass them in
 * as written, and write the result to `gl_FragColor` as it is.
 */
export const LIGHT_GLSL = /* glsl */ `
uniform float seconds;

/** The light on the ground at a scene position's xz. */
vec3 lightAt(vec2 ground) {
  return vec3(1.0);
}

/** A surface's colour on screen, from its position and unit normal in the scene. */
vec3 shade(vec3 albedo, vec3 place, vec3 facing) {
  return albedo * lightAt(place.xz) * (0.72 + 0.38 * dot(facing, vec3(-0.45, 0.75, 0.48)));
}
`;

/** The light around the focus. It outlives any one terrain, so materials can hold on to its uniforms. */
export class LightField {
  /** Spread these into a material's own. */
  readonly uniforms: Record<string, IUniform> = { seconds: { value: 0 } };

  /** From 0, pitch dark, to 1 and above. */
  brightnessAt(_at: Point): number {
    return 1;
  }

  dispose(): void {}
}
