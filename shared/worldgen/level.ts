// Lays out the level: its hubs (caverns with a lantern) and the spokes (galleries) between them.

import type { Band, LevelPlan } from '../content/terrain-schema.ts';
import { CHUNK_RADIUS } from '../hex/chunk.ts';
import { centreOf, distance, distanceToSegment, lerp, type Point } from '../hex/plane.ts';
import { ROCK_ROWS, ROW_HEIGHT, rowOf, TILE_SIZE, type Tile, tileUnder } from '../hex/tile.ts';
import { SPAWN_TILE } from './camp.ts';
import type { Genesis } from './genesis.ts';
import { hash, Random } from './random.ts';

interface Circle extends Point {
  r: number;
}

/** A round cavern. */
export interface Hub extends Circle {
  /** Where its lantern stands. */
  tile: Tile;
  /** Index into the world's layers. */
  band: number;
}

/** A straight gallery between two hubs, by their indices. */
export interface Spoke {
  from: number;
  to: number;
}

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Level {
  hubs: Hub[];
  spokes: Spoke[];
  /** Index of the deepest hub. */
  heart: number;
  spokeHalfWidth: number;
  bounds: Bounds;
}

type Structure = { circles: Circle[]; spokes: Spoke[]; bounds: Bounds };
type Precomputed = Extract<LevelPlan, { mode: 'precomputed' }>;

const LEVEL_SALT = 10;
const CHUNK_SPAN = (2 * CHUNK_RADIUS + 1) * TILE_SIZE;
const SCRIPTED_MARGIN = 2000;
/** Rock left between two hubs, so that a spoke has room for its plug. */
const HUB_GAP = 10 * TILE_SIZE;
/** The first hub lies this near to the camp's column, so that a new crew finds it. */
const FIRST_HUB_COLUMNS = 5;
const PLACEMENT_TRIES = 64;

export function createLevel({ level: plan, layers, seed }: Genesis): Level {
  const spokeHalfWidth = lerp(plan.spokeWidthMin, plan.spokeWidthMax, plan.spokeWidth) / 2;
  const { circles, spokes, bounds } =
    plan.mode === 'scripted' ? scripted(plan) : precomputed(plan, layers, seed, spokeHalfWidth);
  const hubs = circles.map(({ x, y, r }): Hub => {
    const tile = tileUnder(x, y);
    return { x, y, r, tile, band: layers.findLastIndex((band) => band.firstRow <= rowOf(tile)) };
  });
  const heart = hubs.reduce((deepest, hub, index) => (hub.y > hubs[deepest].y ? index : deepest), 0);
  return { hubs, spokes, heart, spokeHalfWidth, bounds };
}

function scripted({ hubs, spokes }: Extract<LevelPlan, { mode: 'scripted' }>): Structure {
  const indexOf = (id: string): number => hubs.findIndex((hub) => hub.id === id);
  return {
    circles: hubs,
    spokes: spokes.map(([from, to]) => ({ from: indexOf(from), to: indexOf(to) })),
    bounds: {
      left: Math.min(...hubs.map((hub) => hub.x - hub.r)) - SCRIPTED_MARGIN,
      top: Math.min(...hubs.map((hub) => hub.y - hub.r)) - SCRIPTED_MARGIN,
      right: Math.max(...hubs.map((hub) => hub.x + hub.r)) + SCRIPTED_MARGIN,
      bottom: Math.max(...hubs.map((hub) => hub.y + hub.r)) + SCRIPTED_MARGIN,
    },
  };
}

function precomputed(plan: Precomputed, layers: Band[], seed: number, spokeHalfWidth: number): Structure {
  const spawn = centreOf(SPAWN_TILE);
  const reach = plan.gridRadius * CHUNK_SPAN;
  const bounds = { left: spawn.x - reach, top: spawn.y - reach, right: spawn.x + reach, bottom: spawn.y + reach };
  const circles = placeHubs(plan, layers, new Random(hash(seed, LEVEL_SALT, 0)), bounds);
  const spokes = circles.slice(1).map((_, index) => spokeUpFrom(circles, index + 1, spokeHalfWidth));
  return { circles, spokes, bounds };
}

function marginOf(plan: Precomputed): number {
  return Math.max(plan.hubRadiusMax, plan.heartRadius) + 2 * TILE_SIZE;
}

/** The top and bottom of each hub's own slice of its band. A band outside the level's bounds gets none. */
export function hubSlices(plan: Precomputed, layers: Band[]): number[][] {
  const margin = marginOf(plan);
  const floor = Math.min(centreOf(SPAWN_TILE).y + plan.gridRadius * CHUNK_SPAN, ROCK_ROWS * ROW_HEIGHT) - margin;
  const counts = new Map(Object.entries(plan.hubsPerBand));
  return layers.flatMap((band) => {
    const top = Math.max(band.firstRow * ROW_HEIGHT, margin) + TILE_SIZE;
    const bottom = Math.min(band.lastRow * ROW_HEIGHT - TILE_SIZE, floor);
    const count = bottom > top ? (counts.get(band.id) ?? 0) : 0;
    return Array.from({ length: count }, (_, i) => [lerp(top, bottom, i / count), lerp(top, bottom, (i + 1) / count)]);
  });
}

/** Puts one hub in each slice, to the left and the right in turn. */
function placeHubs(plan: Precomputed, layers: Band[], random: Random, bounds: Bounds): Circle[] {
  const margin = marginOf(plan);
  const slices = hubSlices(plan, layers);
  const circles: Circle[] = [];
  let side = random.next() < 0.5 ? -1 : 1;
  for (const [index, [top, bottom]] of slices.entries()) {
    const r =
      index === slices.length - 1 ? plan.heartRadius : lerp(plan.hubRadiusMin, plan.hubRadiusMax, random.next());
    side = -side;
    for (let attempt = 0; attempt < PLACEMENT_TRIES; attempt++) {
      // Each miss widens the search, so a crowded band spreads sideways.
      const columns = index === 0 ? FIRST_HUB_COLUMNS : plan.spreadColumns + attempt * attempt;
      const x = side * random.next() * Math.min(columns * TILE_SIZE, bounds.right - margin);
      const circle = { ...centreOf(tileUnder(x, lerp(top, bottom, random.next()))), r };
      if (circles.every((other) => distance(other, circle) >= other.r + r + HUB_GAP)) {
        circles.push(circle);
        break;
      }
    }
  }
  return circles;
}

/** Joins a hub to the nearest one above it whose gallery would cut through no third hub. */
function spokeUpFrom(circles: Circle[], to: number, halfWidth: number): Spoke {
  const hub = circles[to];
  const above = circles.slice(0, to).sort((a, b) => distance(a, hub) - distance(b, hub));
  const isClear = (end: Circle): boolean =>
    circles.every(
      (other) =>
        other === end ||
        other === hub ||
        distanceToSegment(end, hub, other.x, other.y) > other.r + halfWidth + 2 * TILE_SIZE,
    );
  return { from: circles.indexOf(above.find(isClear) ?? above[0]), to };
}
