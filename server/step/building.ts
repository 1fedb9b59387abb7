import { isInReach } from '../../shared/features/digging/dig-rules.ts';
import type { Player } from '../../shared/game/player.ts';
import { statsOf } from '../../shared/game/stats.ts';
import type { ActionOf } from '../../shared/protocol/actions.ts';
import type { Refusal } from '../../shared/protocol/events.ts';
import { releasePower } from '../features/charms/effects.ts';
import { dismantle, hasRoomForFixture, isVacant, setFixture } from '../world/fixtures.ts';
import { pay } from '../world/items.ts';
import { writeInJournal } from '../world/journal.ts';
import type { World } from '../world/world.ts';
import { BUILDERS, type Builder, rulesOf } from './fixture-rules.ts';

export function place(world: World, player: Player, { item, tile, side }: ActionOf<'place'>): Refusal | undefined {
  const use = world.catalog.items.get(item)?.use;
  const build = use && (BUILDERS[use.kind] as Builder | null);
  if (!build) return { reason: 'unknown' };
  if (!isInReach(statsOf(world.catalog, player), player, tile)) return { reason: 'out-of-reach' };
  if (!world.terrain.isOpen(tile) || !isVacant(world, tile) || world.enemiesByTile.has(tile))
    return { reason: 'occupied' };
  if (!hasRoomForFixture(world, tile)) return { reason: 'too-many-fixtures' };
  const refusal = pay(world, player, { [item]: 1 }, world.ledger.placed);
  if (refusal !== undefined) return refusal;
  world.timers.delete(tile);
  setFixture(world, tile, build(world, item, { use, builder: player, side }));
  if (use.kind === 'wall') releasePower(world, player, 'wallSlamBlows', tile);
}

export function remove(world: World, player: Player, { tile }: ActionOf<'remove'>): Refusal | undefined {
  const fixture = world.fixtures.get(tile);
  if (fixture === undefined || !('item' in fixture)) return { reason: 'nothing-there' };
  if (!isInReach(statsOf(world.catalog, player), player, tile)) return { reason: 'out-of-reach' };
  rulesOf(fixture).onTakenUp?.(world, fixture);
  dismantle(world, tile, player.bag);
  writeInJournal(world, player, 'tookUp', fixture.item);
}
