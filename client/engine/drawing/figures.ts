import { Group, NoBlending, ShaderMaterial } from 'three';
import type { Point } from '../../../shared/hex/plane.ts';
import { buildModel, type Model, Trait } from '../models/model.ts';
import { LIGHT_GLSL, type LightField } from '../terrain/light-field.ts';
import { Batch } from './batch.ts';

export interface FigurePose {
  height?: number;
  /** In radians, clockwise on the screen from east. */
  yaw?: number;
  scale?: number;
  tint?: number;
  /** From 0 to 1: how pale the figure is. Down to -1: how red, from a wound. */
  flash?: number;
  /** From -1 to 1. Without one, a figure sways by itself. */
  stride?: number;
  act?: number;
  /** In radians: how far the whole figure tips forward. */
  lean?: number;
}

const SWAYS = 9;

/**
 * Scenery takes the light as it falls. What moves is lit more brightly and with less of the light's hue, so that it
 * keeps its own colour and stands out from the floor. `NEARER` brings a layer in front of those before it.
 */
const LAYERS = {
  scenery: {},
  actors: { ACTOR: 1 },
  crew: { ACTOR: 1, NEARER: '.3' },
  foreground: { ACTOR: 1, NEARER: '.45' },
};

const VERTEX = /* glsl */ `
attribute vec4 paint, hinge, spot, look, motion;
varying vec3 colour;
${LIGHT_GLSL}
vec2 turned(vec2 point, float angle) {
  return vec2(point.x * cos(angle) - point.y * sin(angle), point.x * sin(angle) + point.y * cos(angle));
}
void main() {
  int traits = int(paint.a + .5);
  bool glows = (traits & ${Trait.glows}) != 0;
  float stride = motion.x == ${SWAYS}. ? sin(seconds * (glows ? 11. : 1.6) + spot.x * .13 + spot.z) : motion.x;
  float bend = hinge.z * stride + hinge.w * motion.y;
  vec3 point = position, facing = normal;
  if ((traits & ${Trait.flaps}) != 0) {
    point.zy = turned(point.zy - hinge.xy, bend) + hinge.xy;
    facing.zy = turned(facing.zy, bend);
    bend = 0.;
  }
  point.xy = turned(turned(point.xy - hinge.xy, bend) + hinge.xy, -motion.w);
  facing.xy = turned(facing.xy, bend - motion.w);
  point.xz = turned(point.xz, spot.w);
  facing.xz = turned(facing.xz, spot.w);
  vec3 albedo = paint.rgb * ((traits & ${Trait.tinted}) != 0 ? look.rgb : vec3(1)), light = lightAt(spot.xz);
  #ifdef ACTOR
  light = mix(light, vec3(min(1.08, .2 + dot(light, vec3(.6, .9, .3)))), .8);
  #endif
  float sun = dot(facing, vec3(-.45, .75, .48));
  colour = glows ? albedo * (.92 + .18 * sun) : albedo * (light + .04) * (.72 + .38 * sun);
  colour = mix(colour, look.a < 0. ? vec3(1, .16, .1) : vec3(1), abs(look.a));
  if (traits >= ${Trait.outline}) colour = paint.rgb;
  gl_Position = projectionMatrix * (viewMatrix * vec4(point * motion.z + spot.xyz, 1));
  #ifdef NEARER
  gl_Position.z -= traits >= ${Trait.rim} ? NEARER - .1 : NEARER;
  #endif
}`;

/** Draws any number of models, with one draw call for each kind in sight. Between `begin` and `end`, `place` each. */
export class Figures extends Group {
  private readonly batches = new Map<Model, Batch>();
  private readonly material: ShaderMaterial;

  constructor(
    light: LightField,
    layer: keyof typeof LAYERS = 'scenery',
    private readonly capacity = 640,
  ) {
    super();
    const fragmentShader = 'varying vec3 colour; void main() { gl_FragColor = vec4(colour, 1); }';
    this.material = new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader,
      uniforms: light.uniforms,
      defines: LAYERS[layer],
    });
    // three.js draws all that is opaque first, so only a transparent material can come after the overlay's marks.
    if (!('NEARER' in LAYERS[layer])) return;
    Object.assign(this.material, { transparent: true, blending: NoBlending });
    this.renderOrder = 1;
  }

  begin(): void {
    for (const batch of this.batches.values()) batch.empty();
  }

  place(
    model: Model,
    at: Point,
    { height = 0, yaw = 0, scale = 1, tint = 0xffffff, flash = 0, stride = SWAYS, act = 0, lean = 0 }: FigurePose = {},
  ): void {
    let batch = this.batches.get(model);
    if (batch === undefined) {
      batch = new Batch(buildModel(model), this.material, ['spot', 'look', 'motion'], this.capacity);
      this.batches.set(model, batch);
      this.add(batch);
    }
    batch.put(at.x, height, at.y, yaw, tint, flash, stride, act, scale, lean);
  }

  end(): void {
    for (const batch of this.batches.values()) batch.upload();
  }

  override dispose(): void {
    for (const batch of this.batches.values()) batch.geometry.dispose();
    this.material.dispose();
  }
}
