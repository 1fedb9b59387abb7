import type { Balance } from '../../../shared/content/balance-schema.ts';
import { lerp } from '../../../shared/hex/plane.ts';
import { columnOf, type Tile } from '../../../shared/hex/tile.ts';
import type { TileSet } from '../../../shared/hex/tile-set.ts';
import { SLICE, type SlicedJob } from '../../../shared/sliced-job.ts';
import { roll } from '../../../shared/worldgen/random.ts';
import { announce } from '../../world/changes.ts';
import { planFill } from '../../world/terrain/fill-plan.ts';
import type { Collapse } from '../../world/terrain/upheaval.ts';
import type { World } from '../../world/world.ts';

const COLLAPSE_SALT = 40;

export function beginCollapse(world: World): void {
  world.upheaval ??= { kind: 'collapse', seed: world.random.uint32() };
}

/** A tile's chance to refill in a collapse, minus its roll. Above zero, the tile is a candidate to fill. */
export function collapseMargin(rules: Balance['world'], seed: number, tile: Tile): number {
  const far = Math.min(1, Math.abs(columnOf(tile)) / rules.collapseRangeColumns);
  return lerp(rules.collapseNear, rules.collapseFar, far) - roll(seed, COLLAPSE_SALT, tile);
}

/**
 * The tiles that stay open in a collapse. The rolls set only how many fill and in what order, since filling exactly the
 * rolled tiles would cut off the rest.
 */
export function* planCollapse(world: World, { seed }: Collapse, protectedTiles: Tile[]): SlicedJob<TileSet> {
  const rules = world.catalog.balance.world;
  let count = 0;
  let visited = 0;
  for (const tile of world.connected.toArray()) {
    if (collapseMargin(rules, seed, tile) > 0) count++;
    if (++visited % SLICE === 0) yield;
  }
  const eagerness = (tile: Tile): number => (collapseMargin(rules, seed, tile) + 1) / 2;
  return yield* planFill(world.connected, count, eagerness, protectedTiles);
}

export function endCollapse(world: World): void {
  world.status.generation++;
  world.status.lives = world.catalog.balance.world.lives;
  announce(world, { type: 'collapsed' });
}
