import { DataTexture, type IUniform, LinearFilter, RepeatWrapping, Vector3, Vector4 } from 'three';
import { LIGHT_STEPS } from '../../../shared/features/wick/light.ts';
import { length, type Point } from '../../../shared/hex/plane.ts';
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
} from '../../../shared/hex/tile.ts';
import { channelsOf } from '../art/colour.ts';

/** A light that rock stops. */
export interface LightSource extends Point {
  /** In world units: where it has faded to nothing. */
  radius: number;
  /** As 0xRRGGBB. */
  colour: number;
  /** At 1, what is next to the light shows in its own colours. */
  strength: number;
}

export interface Surroundings {
  isRock(tile: Tile): boolean;
  /** From 0 to 1: how fully an open tile is part of a flame. */
  flameAt(tile: Tile): number;
  /** The torches that burn. */
  torches: readonly Tile[];
  /** The tiles that charms light. */
  glowing: readonly Tile[];
}

const SIDE = 64;
const MAX_RINGS = 11;
/** The share of light that shows in each further tile of rock. It never comes out on the other side. */
const SEEP = 0.56;
/** The wick's light by the steps from its source. It stays bright to its last step, so that its end is plain to see. */
const warmthAfter = (steps: number): number => 1 - (0.42 * steps) / LIGHT_STEPS;
const FLAME_WARMTH = 0.76;
const CHARM_WARMTH = 0.8;
/** The share of the wick's light that shows on each further tile of rock beside it. */
const WARMTH_ON_ROCK = [0.7, 0.38, 0.2, 0.1, 0.04];
/** A byte of 255 stands for this much light. */
const RANGE = 1.5;
const UNSEEN = 0.002;
const DAYLIGHT_ROWS = 9;

/** For a `ShaderMaterial` that has a `LightField`'s uniforms. */
export const LIGHT_GLSL = /* glsl */ `
uniform float seconds, flicker, depthShade;
uniform vec3 air;
// Where the player is, and from how far they see lodes.
uniform vec3 sight;
uniform vec4 crest;
uniform sampler2D lightMap;

/** The lamps' light at a scene position's xz, and in alpha the wick's. */
vec4 lampsAt(vec2 ground) {
  float row = ground.y / ${ROW_HEIGHT};
  return textureLod(lightMap, (vec2(ground.x / ${TILE_SIZE}. - row / 2., row) + .5) / ${SIDE}., 0.);
}

/** From 0 to 1: how nearly a lantern's wave is just there. */
float crestAt(vec2 ground) {
  return crest.w * smoothstep(56., 0., abs(distance(ground, crest.xy) - crest.z));
}

/** From 0 to 1: how much of the air's own light shows. Far from the player and from every light, rock is black. */
float airShareAt(vec2 ground, vec4 lamps) {
  float near = .5 * smoothstep(sight.z + ${6 * TILE_SIZE}., 0., distance(ground, sight.xy));
  return .1 + .9 * max(near, min(1., max(5. * lamps.a, 2. * lamps.b)));
}

vec3 lightFrom(vec2 ground, vec4 lamps) {
  float day = 1. - smoothstep(-1., ${DAYLIGHT_ROWS}., ground.y / ${ROW_HEIGHT}) * depthShade, wick = lamps.a;
  vec3 below = air * airShareAt(ground, lamps) * (.72 - .36 * wick) + vec3(1.26, 1., .66) * wick * flicker;
  below += lamps.rgb * ${RANGE} * max(.1, 1. - 1.4 * wick);
  return mix(below + vec3(1.1, 1., .8) * crestAt(ground), vec3(1.04, 1., .93), day * day);
}

vec3 lightAt(vec2 ground) {
  return lightFrom(ground, lampsAt(ground));
}
`;

const OFFSETS = offsetsWithin(MAX_RINGS);
const firstOfRing = (ring: number): number => (ring === 0 ? 0 : 3 * ring * (ring - 1) + 1);

/**
 * For each offset: how far off it lies, the two offsets in the ring inside it through which light comes, and the second
 * one's share.
 */
const RAYS = OFFSETS.map((offset) => {
  const tile = tileAt(0, 0) + offset;
  return { offset, dx: centreX(tile), dy: centreY(tile), first: 0, second: 0, share: 0 };
});
for (let ring = 2; ring <= MAX_RINGS; ring++) {
  for (let along = 0; along < 6 * ring; along++) {
    const inside = (along * (ring - 1)) / ring;
    const at = (index: number): number => firstOfRing(ring - 1) + (index % (6 * (ring - 1)));
    Object.assign(RAYS[firstOfRing(ring) + along], {
      first: at(Math.floor(inside)),
      second: at(Math.ceil(inside)),
      share: inside % 1,
    });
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
    flicker: { value: 1 },
    sight: { value: new Vector3() },
    depthShade: { value: 1 },
    air: { value: new Vector3() },
    crest: { value: new Vector4() },
    lightMap: { value: this.texture },
  };
  private readonly target = new Float32Array(SIDE * SIDE * 4);
  private readonly shown = new Float32Array(SIDE * SIDE * 4);
  private readonly rock = new Uint8Array(SIDE * SIDE);
  /** Like `target`, with the wick's light alone. */
  private readonly warmth = new Float32Array(SIDE * SIDE * 4);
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

  /** Call when the rock or the wick has changed, or the focus has moved to another tile. */
  survey(focus: Point, { isRock, flameAt, torches, glowing }: Surroundings): void {
    const { rock, warmth } = this;
    this.centre = tileUnder(focus.x, focus.y);
    const corner = tileAt(qOf(this.centre) - SIDE / 2, rowOf(this.centre) - SIDE / 2);
    const lit: Tile[] = [];
    const warm = (tile: Tile, amount: number, onRock: number): boolean => {
      const slot = slotOf(tile);
      if (rock[slot] !== onRock || warmth[slot * 4 + 3] >= amount || !this.holds(tile)) return false;
      warmth[slot * 4 + 3] = amount;
      return true;
    };
    const spread = (from: Tile[], share: number, onRock: number): Tile[] => {
      const reached: Tile[] = [];
      for (const tile of from) {
        const amount = warmth[slotOf(tile) * 4 + 3] * share;
        for (const step of NEIGHBOURS) if (warm(tile + step, amount, onRock)) reached.push(tile + step);
      }
      return reached;
    };
    warmth.fill(0);
    for (let at = 0; at < SIDE * SIDE; at++) {
      const tile = corner + Math.floor(at / SIDE) * NEIGHBOURS[1] + (at % SIDE);
      rock[slotOf(tile)] = Number(isRock(tile));
      if (!rock[slotOf(tile)] && warm(tile, flameAt(tile) * FLAME_WARMTH, 0)) lit.push(tile);
    }
    lit.push(...torches.filter((tile) => warm(tile, 1, 0)));
    for (let steps = 1, front = [...lit]; steps <= LIGHT_STEPS; steps++) {
      front = spread(front, warmthAfter(steps) / warmthAfter(steps - 1), 0);
      lit.push(...front);
    }
    lit.push(...glowing.filter((tile) => warm(tile, CHARM_WARMTH, 0)));
    WARMTH_ON_ROCK.reduce((front, share, depth) => spread(front, share / (WARMTH_ON_ROCK[depth - 1] ?? 1), 1), lit);
  }

  /** `ease` is how far, from 0 to 1, the light on the screen moves toward the true one. */
  update(sources: readonly LightSource[], ease: number): void {
    const { target, shown, bytes, warmth } = this;
    target.set(warmth);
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

  /** Sets the time by which flames flicker and plants sway. */
  animate(seconds: number): void {
    this.uniforms.seconds.value = seconds % 3600;
    this.uniforms.flicker.value = 1 + 0.025 * Math.sin(seconds * 7) * Math.sin(seconds * 4.3);
  }

  dispose(): void {
    this.texture.dispose();
  }

  /** Whether the field covers a tile, and all within `margin` steps of it. */
  private holds(tile: Tile, margin = 0): boolean {
    const reach = SIDE / 2 - margin;
    return Math.abs(qOf(tile) - qOf(this.centre)) < reach && Math.abs(rowOf(tile) - rowOf(this.centre)) < reach;
  }

  private shine({ x, y, radius, colour, strength }: LightSource): void {
    const { target, rock, direct, seeping } = this;
    const origin = tileUnder(x, y);
    const [red, green, blue] = channelsOf(colour);
    const rings = Math.min(MAX_RINGS, Math.ceil(radius / ROW_HEIGHT));
    const isAllHeld = this.holds(origin, rings);
    const [fromX, fromY] = [x - centreX(origin), y - centreY(origin)];
    for (let index = 0, count = firstOfRing(rings + 1); index < count; index++) {
      const { offset, dx, dy, first, second, share } = RAYS[index];
      const left = 1 - length(dx - fromX, dy - fromY) / radius;
      const slot = slotOf(origin + offset);
      // Favouring the brighter neighbour lets light spread round a bend, as if reflected.
      const lit =
        index === 0
          ? 1
          : 0.4 * (direct[first] * (1 - share) + direct[second] * share) +
            0.6 * Math.max(direct[first], direct[second]);
      let reaching = lit;
      direct[index] = seeping[index] = lit;
      if (rock[slot]) {
        reaching = index === 0 ? 1 : Math.max(lit, seeping[first] * (1 - share) + seeping[second] * share);
        direct[index] = index === 0 ? 1 : 0;
        seeping[index] = reaching * SEEP;
      }
      if (left <= 0 || !(isAllHeld || this.holds(origin + offset))) continue;
      const amount = strength * left * (0.55 + 0.45 * left) * reaching;
      // The brightest light wins and none add, so that a crew in one place does not bleach it.
      if (red * amount > target[slot * 4]) target[slot * 4] = red * amount;
      if (green * amount > target[slot * 4 + 1]) target[slot * 4 + 1] = green * amount;
      if (blue * amount > target[slot * 4 + 2]) target[slot * 4 + 2] = blue * amount;
    }
  }
}
