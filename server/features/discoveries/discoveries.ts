import type { Material } from '../../../shared/content/terrain-schema.ts';
import type { Loot, Pocket } from '../../../shared/features/discoveries/content.ts';
import { isSurface, rowOf, type Tile } from '../../../shared/hex/tile.ts';
import { hasRoomForFixture, setFixture } from '../../world/fixtures.ts';
import { secretHash } from '../../world/secret-hash.ts';
import type { World } from '../../world/world.ts';
import { addTo } from '../digging/haul.ts';
import { wakePack } from '../enemies/packs.ts';
import { releaseGas } from './gas.ts';

/** What a tile hides. It depends on the world's secret, so no client can work it out. */
export function pocketAt(world: World, tile: Tile): Pocket | undefined {
  if (isSurface(tile) || world.refilled.has(tile)) return undefined;
  let left = secretHash(world.secret, `pocket ${tile}`) / 2 ** 32;
  for (const pocket of world.catalog.content.discoveries.pockets) {
    left -= pocket.chance;
    if (left < 0) return rowOf(tile) >= pocket.fromRow ? pocket : undefined;
  }
}

/** What each effect does to the tile that was dug. False if nothing came of it. */
const EFFECTS: Record<Pocket['effect'], (world: World, tile: Tile) => boolean> = {
  loot: () => true,
  spring(world, tile) {
    if (hasRoomForFixture(world, tile)) setFixture(world, tile, { kind: 'spring' });
    return world.fixtures.has(tile);
  },
  gas: releaseGas,
  ambush: (world, tile) => wakePack(world, tile, world.catalog.balance.world.ambushSize),
};

/** Sets off what a dug tile hid, and adds any loot to `haul`. Gives the name of what was found. */
export function resolveDiscovery(
  world: World,
  tile: Tile,
  material: Material,
  haul: Map<string, number>,
): string | undefined {
  const { chestLoot, chestRolls, finds } = world.catalog.content.discoveries;
  if (material.kind === 'chest') {
    const chest = { effect: 'loot', rolls: chestRolls, loot: chestLoot } as const;
    const { effect, rolls, loot } = finds.find((find) => find.material === material.id) ?? chest;
    EFFECTS[effect](world, tile);
    for (let roll = 0; roll < rolls; roll++) rollLoot(world, loot ?? chestLoot, tile, haul);
    return material.name;
  }
  const pocket = pocketAt(world, tile);
  if (pocket === undefined || !EFFECTS[pocket.effect](world, tile)) return undefined;
  rollLoot(world, pocket.loot, tile, haul);
  return pocket.name;
}

function rollLoot(world: World, loot: Loot, tile: Tile, haul: Map<string, number>): void {
  const entries = loot.filter(({ fromRow, toRow }) => rowOf(tile) >= fromRow && rowOf(tile) <= toRow);
  if (entries.length === 0) return;
  const { item, min, max } = world.random.pick(entries);
  addTo(haul, item, world.random.between(min, max));
}
