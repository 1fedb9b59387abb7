import { CAMP_HAVEN, havenAt, nearestHaven } from '../../../shared/features/travel/havens.ts';
import type { Player } from '../../../shared/game/player.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { moveToHaven } from '../../world/placement.ts';
import type { World } from '../../world/world.ts';

export function travel(world: World, player: Player, { to }: ActionOf<'travel'>): Refusal | undefined {
  if (havenAt(world, player) === undefined) return { reason: 'not-at-haven' };
  if (typeof to === 'number' && world.lanterns[to] !== Lantern.lit) return { reason: 'not-lit' };
  const haven = to === 'digFront' ? nearestHaven(world, centreOf(world.status.digFront)) : to;
  moveToHaven(world, player, haven === 'camp' ? CAMP_HAVEN : haven);
}

export function toggleRecall(world: World, player: Player): undefined {
  player.recallTicks = player.recallTicks > 0 ? 0 : ticksIn(world.catalog.balance.player.recallSeconds);
}

export function advanceRecalls(world: World): void {
  for (const player of world.crew.values()) {
    if (player.recallTicks > 0 && --player.recallTicks === 0) moveToHaven(world, player, CAMP_HAVEN);
  }
}
