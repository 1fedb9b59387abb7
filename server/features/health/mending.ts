import { itemUse } from '../../../shared/content/catalog.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import type { Player } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { offsetsWithin } from '../../../shared/hex/tile.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { isFixtureNear } from '../../world/fixtures.ts';
import { pay } from '../../world/items.ts';
import type { World } from '../../world/world.ts';
import { heal } from './health.ts';

const SPRING_REACH = offsetsWithin(2);

function isHurt(world: World, player: Player): boolean {
  return player.hp > 0 && player.hp < statsOf(world.catalog, player).maxHp;
}

export function eat(world: World, player: Player, { item }: ActionOf<'eat'>): Refusal | undefined {
  const food = itemUse(world.catalog, item, 'food');
  if (food === undefined) return { reason: 'unknown' };
  if (!isHurt(world, player)) return { reason: 'not-needed' };
  const refusal = pay(world, player, { [item]: 1 });
  if (refusal === undefined) heal(world, player, food.heals);
  return refusal;
}

/** Once a second, havens and springs heal. */
export function mendTheCrew(world: World): void {
  if (world.tick % TICKS_PER_SECOND !== 0) return;
  for (const player of world.crew.values()) {
    if (!isHurt(world, player)) continue;
    if (havenAt(world, player) !== undefined || isFixtureNear(world, player, 'spring', SPRING_REACH)) {
      heal(world, player, world.catalog.balance.player.restHealPerSecond);
    }
  }
}
