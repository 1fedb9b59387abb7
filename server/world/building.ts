import { isInReach } from '../../shared/features/digging/dig-rules.ts';
import { buildFixture, type Fixture, type FixtureOf } from '../../shared/game/fixtures.ts';
import type { Player } from '../../shared/game/player.ts';
import { statsOf } from '../../shared/game/stats.ts';
import { chunkOf } from '../../shared/hex/chunk.ts';
import type { Tile } from '../../shared/hex/tile.ts';
import type { ActionOf } from '../../shared/protocol/actions.ts';
import type { Refusal } from '../../shared/protocol/events.ts';
import { MAX_FIXTURES, MAX_FIXTURES_PER_CHUNK } from '../../shared/protocol/limits.ts';
import { dismantle, isVacant, setFixture } from './fixtures.ts';
import { moveItems, pay } from './items.ts';
import type { World } from './world.ts';

export function place(world: World, player: Player, { item, tile, side }: ActionOf<'place'>): Refusal | undefined {
  const fixture = buildFixture(world.catalog, item, side);
  if (fixture === undefined) return { reason: 'unknown' };
  if (!isInReach(statsOf(world.catalog, player), player, tile)) return { reason: 'out-of-reach' };
  if (!world.terrain.isOpen(tile) || !isVacant(world, tile) || world.enemiesByTile.has(tile))
    return { reason: 'occupied' };
  if (world.fixtures.size >= MAX_FIXTURES || world.fixtures.inChunk(chunkOf(tile)).size >= MAX_FIXTURES_PER_CHUNK) {
    return { reason: 'too-many-fixtures' };
  }
  const refusal = pay(world, player, { [item]: 1 }, world.ledger.placed);
  if (refusal !== undefined) return refusal;
  world.timers.delete(tile);
  setFixture(world, tile, fixture);
}

export function remove(world: World, player: Player, { tile }: ActionOf<'remove'>): Refusal | undefined {
  const fixture = world.fixtures.get(tile);
  if (fixture === undefined || !('item' in fixture)) return { reason: 'nothing-there' };
  if (!isInReach(statsOf(world.catalog, player), player, tile)) return { reason: 'out-of-reach' };
  const use = world.catalog.items.get(fixture.item)?.use;
  const isRubble = fixture.kind === 'wall' && use?.kind === 'wall' && fixture.hp < use.hp / 2;
  dismantle(world, tile, player.bag);
  // Or taking a wall down and putting it up again would be a free repair.
  if (isRubble) moveItems(world, player.bag, world.ledger.spent, fixture.item, 1);
}

/** Runs `act` on the fixture on a tile, if it is of this kind and the player can reach it. */
export function workOn<Kind extends Fixture['kind']>(
  world: World,
  player: Player,
  tile: Tile,
  kind: Kind,
  act: (fixture: FixtureOf<Kind>) => Refusal | undefined,
): Refusal | undefined {
  const fixture = world.fixtures.get(tile);
  if (fixture?.kind !== kind) return { reason: 'nothing-there' };
  if (!isInReach(statsOf(world.catalog, player), player, tile)) return { reason: 'out-of-reach' };
  const refusal = act(fixture as FixtureOf<Kind>);
  if (refusal === undefined) setFixture(world, tile, fixture);
  return refusal;
}
