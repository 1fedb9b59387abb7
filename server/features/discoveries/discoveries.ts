import type { Material } from '../../../shared/content/terrain-schema.ts';
import type { Loot, Pocket } from '../../../shared/features/discoveries/content.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { isSurface, rowOf, type Tile } from '../../../shared/hex/tile.ts';
import type { Holder } from '../../../shared/state/codecs.ts';
import { roll } from '../../../shared/worldgen/random.ts';
import { setFixture } from '../../world/fixtures.ts';
import type { World } from '../../world/world.ts';
import { spawnAmbush } from '../enemies/spawning.ts';

const POCKET_SALT = 30;

/** What a tile hides. It hangs on the world's secret, so no client can work it out. */
export function pocketAt(world: World, tile: Tile): Pocket | undefined {
  if (isSurface(tile) || world.refilled.has(tile)) return undefined;
  let left = roll(world.secret, POCKET_SALT, tile);
  for (const pocket of world.catalog.content.discoveries.pockets) {
    left -= pocket.chance;
    if (left < 0) return rowOf(tile) >= pocket.fromRow ? pocket : undefined;
  }
}

/** Sets off what a dug tile hid, and adds any loot to `haul`. Gives the name of what was found. */
export function resolveDiscovery(world: World, tile: Tile, material: Material, haul: Holder): string | undefined {
  const { chestLoot, chestRolls } = world.catalog.content.discoveries;
  if (material.kind === 'chest') {
    for (let rolls = 0; rolls < chestRolls; rolls++) rollLoot(world, chestLoot, tile, haul);
    return material.name;
  }
  const pocket = pocketAt(world, tile);
  if (pocket === undefined) return undefined;
  if (pocket.effect === 'ambush' && spawnAmbush(world, tile) === 0) return undefined;
  if (pocket.effect === 'spring' || pocket.effect === 'gas') setFixture(world, tile, { kind: pocket.effect });
  if (pocket.effect === 'gas') world.timers.set(tile, world.tick + ticksIn(world.catalog.balance.world.gasSeconds));
  rollLoot(world, pocket.loot, tile, haul);
  return pocket.name;
}

function rollLoot(world: World, loot: Loot, tile: Tile, haul: Holder): void {
  const entries = loot.filter(({ fromRow, toRow }) => rowOf(tile) >= fromRow && rowOf(tile) <= toRow);
  if (entries.length === 0) return;
  const { item, min, max } = world.random.pick(entries);
  haul.set(item, (haul.get(item) ?? 0) + world.random.between(min, max));
}
