// A player with no health is down. A crewmate can revive them, or else they fall and leave a gravestone.

import { REVIVE_RANGE } from '../../../shared/features/falling/state.ts';
import { nearestHaven } from '../../../shared/features/travel/havens.ts';
import type { Player } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { hasCaveIns } from '../../../shared/game/status.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { distance } from '../../../shared/hex/plane.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { NOBODY } from '../../../shared/state/codecs.ts';
import { announce } from '../../world/changes.ts';
import { moveToHaven } from '../../world/placement.ts';
import type { World } from '../../world/world.ts';
import { beginCollapse } from './collapse.ts';
import { raiseGravestone } from './gravestones.ts';

export function revive(world: World, reviver: Player, action: ActionOf<'revive'>): Refusal | undefined {
  const player = world.crew.get(action.player);
  if (player === undefined || player.hp > 0 || player.reviver !== NOBODY) return { reason: 'not-needed' };
  if (distance(player, reviver) > REVIVE_RANGE) return { reason: 'out-of-reach' };
  player.reviver = reviver.id;
  player.reviveTicks = ticksIn(world.catalog.balance.player.reviveSeconds);
}

export function giveUp(player: Player): Refusal | undefined {
  if (player.hp > 0) return { reason: 'not-needed' };
  player.reviver = NOBODY;
  player.downTicks = 1;
}

/**
 * Counts down for each player who is down: to standing while a crewmate revives them, and otherwise, unless they are
 * away, to falling.
 */
export function advanceRevivalsAndFalls(world: World): void {
  for (const player of world.crew.values()) {
    if (player.hp > 0) continue;
    const reviver = world.crew.get(player.reviver);
    if (reviver !== undefined && reviver.hp > 0 && !reviver.isAway && distance(player, reviver) <= REVIVE_RANGE) {
      if (--player.reviveTicks <= 0) finishRevival(world, player, reviver);
      continue;
    }
    player.reviver = NOBODY;
    player.reviveTicks = 0;
    if (!player.isAway && --player.downTicks <= 0) fall(world, player);
  }
}

export function standUp(world: World, player: Player, hp: number): void {
  player.hp = Math.max(1, Math.round(hp));
  player.downTicks = 0;
  player.reviveTicks = 0;
  player.reviver = NOBODY;
  player.safeUntilTick = world.tick + ticksIn(world.catalog.balance.player.shelterSeconds);
}

function finishRevival(world: World, player: Player, reviver: Player): void {
  standUp(world, player, statsOf(world.catalog, player).maxHp * world.catalog.balance.player.reviveHealth);
  reviver.deeds.revives++;
  world.deeds.revives++;
  announce(world, { type: 'revived', player: player.id, name: player.name });
}

function fall(world: World, player: Player): void {
  const hasGravestone = player.bag.size > 0;
  raiseGravestone(world, player);
  moveToHaven(world, player, nearestHaven(world, player));
  standUp(world, player, statsOf(world.catalog, player).maxHp);
  player.deeds.falls++;
  world.deeds.falls++;
  announce(world, { type: 'fell', player: player.id, name: player.name, hasGravestone });
  if (player.isCompanion || !hasCaveIns(world.status.options)) return;
  world.status.lives = Math.max(0, world.status.lives - 1);
  if (world.status.lives === 0) beginCollapse(world);
}
