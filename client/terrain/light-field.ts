import { DataTexture, type IUniform, LinearFilter, RepeatWrapping } from 'three';
import { length, type Point } from '../../shared/hex/plane.ts';
import {
  centreX,
  centreY,
  NEIGHBOURS,
  offsetsWithin,
  qOf,
  ROW_HEIGHT,
  rowOf,
  TILE_SIZE,
  type Tile,
  tileAt,
  tileUnder,
} from '../../shared/hex/tile.ts';
import { channelsOf } from '../art/colour.ts';

/** A light that rock stops. */
export interface LightSource extends Point {
  /** In world units: where it has faded to nothing. */
  radius: number;
  /** As 0xRRGGBB. */
  colour: number;
  /** 1 shows what is next to it in its own colours. */
  strength: number;
  /** Ore glints around it, deeper in the rock than its light gets. */
  revealsOre?: boolean;
}

export interface Surroundings {
  isRock(tile: Tile): boolean;
  /** From 0 to 1: how brightly a lantern's flood lies on an open tile. */
  floodAt(tile: Tile): number;
}

const SIDE = 64;
const MAX_RINGS = 11;
/** The share of light that shows in each further tile of rock. It never comes out on the other side. */
const SEEP = 0.56;
const ORE_SIGHT = 9 * TILE_SIZE;
const FLOOD = channelsOf(0xffdfa6);
/** A byte of 255 stands for this much light. */
const RANGE = 1.5;
const UNSEEN = 0.002;
const DAYLIGHT_ROWS = 15;

/** For a `ShaderMaterial` that has a `LightField`'s uniforms. */
export const LIGHT_GLSL = /* glsl */ `
uniform float seconds, depthShade;
uniform sampler2D lightMap;

/** The light on the ground at a scene position's xz, and in alpha how plainly ore shows there. */
vec4 lightAt(vec2 ground) {
  float row = ground.y / ${ROW_HEIGHT};
  vec4 lamps = textureLod(lightMap, (vec2(ground.x / ${TILE_SIZE}. - row / 2., row) + .5) / ${SIDE}., 0.);
  float day = 1. - smoothstep(-1., ${DAYLIGHT_ROWS}., row) * depthShade;
  vec3 sky = mix(vec3(.085, .095, .16), vec3(1.04, 1., .93), day * day);
  return vec4(sky + lamps.rgb * ${RANGE} * (1. - .95 * day * day), lamps.a);
}
`;

const OFFSETS = offsetsWithin(MAX_RINGS);
const firstOfRing = (ring: number): number => (ring === 0 ? 0 : 3 * ring * (ring - 1) + 1);

/** For each offset, the two in the ring inside it through which light comes, and the second one's share. */
const PARENTS = OFFSETS.map(() => ({ first: 0, second: 0, share: 0 }));
for (let ring = 2; ring <= MAX_RINGS; ring++) {
  for (let along = 0; along < 6 * ring; along++) {
    const inside = (along * (ring - 1)) / ring;
    const at = (index: number): number => firstOfRing(ring - 1) + (index % (6 * (ring - 1)));
    PARENTS[firstOfRing(ring) + along] = {
      first: at(Math.floor(inside)),
      second: at(Math.ceil(inside)),
      share: inside % 1,
    };
  }
}

function slotOf(tile: Tile): number {
  return ((tile >>> 13) % SIDE) * SIDE + (tile % SIDE);
}

/** The light on the 64 by 64 tiles around the focus, worked out each frame into a small texture that wraps round. */
export class LightField {
  private readonly bytes = new Uint8ClampedArray(SIDE * SIDE * 4);
  private readonly texture = new DataTexture(new Uint8Array(this.bytes.buffer), SIDE, SIDE);
  /** Spread these into a material's own. A `depthShade` of zero is daylight everywhere. */
  readonly uniforms: Record<string, IUniform> = {
    seconds: { value: 0 },
    depthShade: { value: 1 },
    lightMap: { value: this.texture },
  };
  private readonly target = new Float32Array(SIDE * SIDE * 4);
  private readonly shown = new Float32Array(SIDE * SIDE * 4);
  private readonly rock = new Uint8Array(SIDE * SIDE);
  private readonly flood = new Float32Array(SIDE * SIDE * 4);
  private readonly direct = new Float32Array(OFFSETS.length);
  private readonly seeping = new Float32Array(OFFSETS.length);
  private centre: Tile = 0;

  constructor() {
    Object.assign(this.texture, {
      wrapS: RepeatWrapping,
      wrapT: RepeatWrapping,
      magFilter: LinearFilter,
      minFilter: LinearFilter,
      needsUpdate: true,
    });
  }

  /** Call when the rock or the floods have changed, or the focus has moved to another tile. */
  survey(focus: Point, surroundings: Surroundings): void {
    const { rock, flood } = this;
    this.centre = tileUnder(focus.x, focus.y);
    const corner = tileAt(qOf(this.centre) - SIDE / 2, rowOf(this.centre) - SIDE / 2);
    flood.fill(0);
    for (let at = 0; at < SIDE * SIDE; at++) {
      const tile = corner + Math.floor(at / SIDE) * NEIGHBOURS[1] + (at % SIDE);
      rock[slotOf(tile)] = Number(surroundings.isRock(tile));
      const level = rock[slotOf(tile)] ? 0 : surroundings.floodAt(tile);
      for (let near = 0; level > 0 && near < firstOfRing(3); near++) {
        const slot = slotOf(tile + OFFSETS[near]);
        const amount = level * (near === 0 ? 1 : near < 7 ? 0.8 : 0.3);
        if (amount * FLOOD[0] <= flood[slot * 4]) continue;
        for (let channel = 0; channel < 3; channel++) flood[slot * 4 + channel] = amount * FLOOD[channel];
      }
    }
  }

  /** `ease` is how far, from 0 to 1, the light on the screen moves toward the true one. */
  update(sources: readonly LightSource[], ease: number): void {
    const { target, shown, bytes, flood } = this;
    target.set(flood);
    for (const source of sources) this.shine(source);
    for (let at = 0; at < target.length; at++) {
      const gap = target[at] - shown[at];
      // Most of the field is dark or steady.
      if (gap < UNSEEN && gap > -UNSEEN) continue;
      shown[at] += gap * ease;
      bytes[at] = shown[at] * (at % 4 === 3 ? 255 : 255 / RANGE);
    }
    this.texture.needsUpdate = true;
  }

  dispose(): void {
    this.texture.dispose();
  }

  private shine({ x, y, radius, colour, strength, revealsOre }: LightSource): void {
    const { target, rock, direct, seeping } = this;
    const origin = tileUnder(x, y);
    const [red, green, blue] = channelsOf(colour);
    const count = firstOfRing(Math.min(MAX_RINGS, Math.ceil(radius / ROW_HEIGHT)) + 1);
    for (let index = 0; index < count; index++) {
      const tile = origin + OFFSETS[index];
      const slot = slotOf(tile);
      const { first, second, share } = PARENTS[index];
      // Leaning to the brighter way in lets light creep round a bend, as if off the walls.
      const lit =
        index === 0
          ? 1
          : 0.4 * (direct[first] * (1 - share) + direct[second] * share) +
            0.6 * Math.max(direct[first], direct[second]);
      const seeped = index === 0 ? 1 : Math.max(lit, seeping[first] * (1 - share) + seeping[second] * share);
      direct[index] = rock[slot] && index > 0 ? 0 : lit;
      seeping[index] = rock[slot] ? seeped * SEEP : lit;
      if (Math.abs(qOf(tile) - qOf(this.centre)) >= SIDE / 2 || Math.abs(rowOf(tile) - rowOf(this.centre)) >= SIDE / 2)
        continue;
      const gap = length(centreX(tile) - x, centreY(tile) - y);
      const left = Math.max(0, 1 - gap / radius);
      const amount = strength * left * (0.55 + 0.45 * left) * (rock[slot] ? seeped : lit);
      // Lights add less the brighter it already is, so that a crew in one place does not bleach it.
      const room = Math.max(0, 1 - target[slot * 4] / 1.3);
      target[slot * 4] += red * amount * room;
      target[slot * 4 + 1] += green * amount * room;
      target[slot * 4 + 2] += blue * amount * room;
      if (revealsOre) target[slot * 4 + 3] = Math.max(target[slot * 4 + 3], Math.min(1, 2.5 * (1 - gap / ORE_SIGHT)));
    }
  }
}
