import type { Balance } from '../../content/balance-schema.ts';
import { stepsBetween, TILE_SIZE, type Tile } from '../../hex/tile.ts';
import type { Terrain } from '../../terrain/terrain.ts';
import { SPAWN_TILE } from '../../worldgen/camp.ts';
import type { Level } from '../../worldgen/level.ts';
import type { Ground } from '../digging/dig-rules.ts';
import { CAMP_HAVEN, type Haven } from '../travel/havens.ts';
import { flameAt, kindledHubAt, LIGHT_STEPS, type LitGround } from './light.ts';

/** Steps in a straight line from the edge of a haven to a hub's lantern. */
function stepsToHub({ hubs }: Level, from: Haven, hub: number): number {
  if (from === CAMP_HAVEN) return stepsBetween(SPAWN_TILE, hubs[hub].tile);
  return stepsBetween(hubs[from].tile, hubs[hub].tile) - Math.floor(hubs[from].r / TILE_SIZE);
}

function nearest(havens: Haven[], stepsTo: (haven: Haven) => number): Haven | undefined {
  return havens.toSorted((a, b) => stepsTo(a) - stepsTo(b))[0];
}

/** How far each flame of a level carries along the wick. Every hub can be reached from one above it. */
export class FlameReach {
  /** By hub: the nearest haven above it. */
  readonly parents: Haven[];
  /** By haven: the steps to the furthest of its next hubs. */
  private readonly spans = new Map<Haven, number>();

  constructor(
    private readonly level: Level,
    private readonly rules: Balance['wick'],
  ) {
    const hubs = [...level.hubs.keys()];
    const depthOf = (haven: Haven): number => level.hubs[haven]?.tile ?? 0;
    const havens = [CAMP_HAVEN, ...hubs];
    this.parents = hubs.map((hub) => {
      const above = havens.filter((haven) => depthOf(haven) < depthOf(hub));
      return nearest(above, (haven) => stepsToHub(level, haven, hub)) ?? CAMP_HAVEN;
    });
    for (const haven of havens) {
      const below = hubs.filter((hub) => depthOf(hub) > depthOf(haven));
      const closest = nearest(below, (hub) => stepsToHub(level, haven, hub));
      const next = below.filter((hub) => hub === closest || this.parents[hub] === haven);
      const least = Math.floor(rules.minCarrySteps / (1 + rules.spareShare));
      this.spans.set(haven, Math.max(least, ...next.map((hub) => stepsToHub(level, haven, hub))));
    }
  }

  /** Steps along the wick, from the haven's edge. */
  stepsFrom(haven: Haven): number {
    return Math.ceil((this.spans.get(haven) ?? 0) * (1 + this.rules.spareShare));
  }

  /** Whether a haven's flame reaches a hub with the full margin to spare. */
  carriesTo(haven: Haven, hub: number): boolean {
    return stepsToHub(this.level, haven, hub) <= (this.spans.get(haven) ?? 0);
  }
}

const reaches = new WeakMap<Terrain, FlameReach>();

export function flameReachOf({ terrain, catalog }: Ground): FlameReach {
  const reach = reaches.get(terrain) ?? new FlameReach(terrain.generator.level, catalog.balance.wick);
  reaches.set(terrain, reach);
  return reach;
}

/** A kindled lantern's flame carries this many times its cavern's radius, which leaves room to wind round rock. */
const KINDLED_CARRY = 4;

/** How many steps along the wick the flame on a tile carries, or undefined if there is none. */
export function carryFrom(ground: LitGround & Ground, tile: Tile): number | undefined {
  const flame = flameAt(ground, tile);
  if (flame !== undefined) return flameReachOf(ground).stepsFrom(flame);
  const hub = kindledHubAt(ground, tile);
  return hub && LIGHT_STEPS + KINDLED_CARRY * Math.ceil(hub.r / TILE_SIZE);
}
