import { DoubleSide, PlaneGeometry, ShaderMaterial } from 'three';
import type { Point } from '../../../shared/hex/plane.ts';
import { Batch } from './batch.ts';

/** `glow` adds light; the others paint over. `fill` cuts a `ring` by the clock, and a `bar` and a `lane` by length. Below zero it leaves the rest of a ring out. */
const SHAPES = ['shadow', 'glow', 'hex', 'ring', 'bar', 'lane', 'disc'] as const;

export interface Decal {
  colour: number;
  alpha?: number;
  /** Half its length and half its width. */
  radius: number;
  breadth?: number;
  height?: number;
  yaw?: number;
  fill?: number;
}

const VARYINGS = 'varying vec2 at, kind; varying vec4 paint;';
const VERTEX = /* glsl */ `
attribute vec4 spot, look, form;
${VARYINGS}
void main() {
  at = position.xy;
  paint = look;
  kind = form.zw;
  vec2 point = at * form.xy;
  point = vec2(point.x * cos(spot.w) - point.y * sin(spot.w), point.x * sin(spot.w) + point.y * cos(spot.w));
  gl_Position = projectionMatrix * viewMatrix * vec4(spot.xyz + vec3(point.x, 0, point.y), 1);
}`;
const FRAGMENT = /* glsl */ `
${VARYINGS}
void main() {
  float radius = length(at), shape = floor(kind.x + .5), alpha;
  vec3 colour = paint.rgb;
  if (shape == 0.) alpha = smoothstep(1., .5, radius);
  else if (shape == 1.) alpha = pow(max(0., 1. - radius), 2.);
  else if (shape == 2.) {
    float edge = max(abs(at.x), abs(at.x) * .5 + abs(at.y) * .866) / .866;
    alpha = smoothstep(1., .95, edge) * (.12 + .88 * smoothstep(.8, .86, edge));
  } else if (shape == 3.) {
    float turn = fract(atan(at.x, -at.y) / 6.2832);
    alpha = smoothstep(1., .96, radius) * smoothstep(.82, .86, radius) * (turn <= abs(kind.y) ? 1. : kind.y < 0. ? 0. : .2);
  } else if (shape == 4.) {
    alpha = 1.;
    if (at.x * .5 + .5 > kind.y || abs(at.y) > .6) colour = vec3(.06);
  } else if (shape == 5.) alpha = smoothstep(1., .8, abs(at.y)) * (at.x * .5 + .5 < kind.y ? 1. : .4);
  else alpha = smoothstep(1., .97, radius) * (radius < kind.y || radius > .92 ? 1. : .35);
  alpha *= paint.a;
  gl_FragColor = vec4(colour * alpha, shape == 1. ? 0. : alpha);
}`;

/** Flat marks, in one draw call: on the ground, or over everything. */
export class Decals extends Batch {
  constructor(isOverAll: boolean, capacity = 1024) {
    const options = {
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
      depthTest: !isOverAll,
      side: DoubleSide,
      forceSinglePass: true,
    };
    super(
      new PlaneGeometry(2, 2),
      new ShaderMaterial({ vertexShader: VERTEX, fragmentShader: FRAGMENT, ...options }),
      ['spot', 'look', 'form'],
      capacity,
    );
    this.renderOrder = isOverAll ? 2 : 1;
  }

  draw(
    shape: (typeof SHAPES)[number],
    at: Point,
    { colour, alpha = 1, radius, breadth = radius, height = 0.5, yaw = 0, fill = 1 }: Decal,
  ): void {
    this.put(at.x, height, at.y, yaw, colour, alpha, radius, breadth, SHAPES.indexOf(shape), fill);
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
