// What restores a player's health: meals, havens, springs and the wick's light.

import { itemUse } from '../../../shared/content/catalog.ts';
import { strongestNear } from '../../../shared/features/charms/auras.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import type { Player } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { TICKS_PER_SECOND, ticksIn } from '../../../shared/game/time.ts';
import { offsetsWithin } from '../../../shared/hex/tile.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { isFixtureNear } from '../../world/fixtures.ts';
import { pay } from '../../world/items.ts';
import type { World } from '../../world/world.ts';
import { isWarmed } from '../wick/light.ts';
import { heal } from './health.ts';

const SPRING_REACH = offsetsWithin(2);

function isHurt(world: World, player: Player): boolean {
  return player.hp > 0 && player.hp < statsOf(world.catalog, player).maxHp;
}

/** Starts a meal. The player cannot fight while eating, and must wait a while before the next. */
export function eat(world: World, player: Player, { item }: ActionOf<'eat'>): Refusal | undefined {
  const { mealSeconds, mealWaitSeconds } = world.catalog.balance.player;
  if (itemUse(world.catalog, item, 'food') === undefined) return { reason: 'unknown' };
  if (!isHurt(world, player)) return { reason: 'not-needed' };
  if (world.tick < player.hungryTick || player.meal !== '') return { reason: 'not-hungry' };
  const refusal = pay(world, player, { [item]: 1 });
  if (refusal !== undefined) return refusal;
  player.meal = item;
  player.mealTick = world.tick + ticksIn(mealSeconds);
  player.readyTick = Math.max(player.readyTick, player.mealTick);
  player.hungryTick = player.mealTick + ticksIn(mealWaitSeconds);
}

export function halveHarm(_: World, player: Player, { on }: ActionOf<'halveHarm'>): undefined {
  player.halvesHarm = on;
}

/** Heals the players whose meals end now and, once a second, those at a haven, by a spring or in the wick's light. */
export function healTheCrew(world: World): void {
  for (const player of world.crew.values()) {
    if (player.meal !== '' && world.tick >= player.mealTick) {
      heal(world, player, itemUse(world.catalog, player.meal, 'food')?.heals ?? 0);
      player.meal = '';
    }
    if (world.tick % TICKS_PER_SECOND === 0 && !player.isAway && isHurt(world, player))
      heal(world, player, healingOf(world, player));
  }
}

function healingOf(world: World, player: Player): number {
  const { balance } = world.catalog;
  const isResting = havenAt(world, player) !== undefined || isFixtureNear(world, player, 'spring', SPRING_REACH);
  const inLight = isWarmed(world, player)
    ? balance.wick.mendPerSecond + strongestNear(world, player, 'hearthHealing')
    : 0;
  return Math.max(isResting ? balance.player.restHealPerSecond : 0, inLight);
}
