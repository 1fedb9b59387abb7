import { draftsWaiting } from '../../../shared/features/charms/draft.ts';
import { charmSets, missedDrafts } from '../../../shared/features/welcome/charm-sets.ts';
import type { Player } from '../../../shared/game/player.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { moveBeside } from '../../world/placement.ts';
import type { World } from '../../world/world.ts';

/** A member is late once the crew has played this long without them. Any shorter, and logging off would be a way to travel. */
const LATE_AFTER_TICKS = ticksIn(5 * 60);
const OFFER_TICKS = ticksIn(2 * 60);

/** Offers a new or late player the ways to catch up. Call it before their arrival updates `actedTick`. */
export function welcomeIfLate(world: World, player: Player, isNew: boolean): void {
  if (!isNew && world.tick - player.actedTick < LATE_AFTER_TICKS) return;
  player.catchUpUntilTick = world.tick + OFFER_TICKS;
  player.missed = draftsWaiting(world, player);
}

/** A companion may catch up at any time, and gains no shelter by it. */
export function catchUp(world: World, player: Player, action: ActionOf<'catchUp'>): Refusal | undefined {
  const mate = world.crew.get(action.player);
  if (!player.isCompanion && world.tick >= player.catchUpUntilTick) return { reason: 'not-needed' };
  if (mate === undefined || mate === player) return { reason: 'nothing-there' };
  player.catchUpUntilTick = 0;
  if (!player.isCompanion) player.safeUntilTick = world.tick + ticksIn(world.catalog.balance.player.shelterSeconds);
  moveBeside(world, player, mate);
}

export function takeCharmSet(world: World, player: Player, { family }: ActionOf<'takeCharmSet'>): Refusal | undefined {
  const ids = charmSets(world, player)
    .find((set) => set.family === family)
    ?.charms.map(({ id }) => id);
  if (ids === undefined) return { reason: 'unknown' };
  player.drafted = [...player.drafted, ...missedDrafts(player).slice(0, ids.length)];
  player.missed = [];
  player.charms = [...player.charms, ...ids];
  player.worn = [...player.worn, ...ids.slice(0, Math.max(0, world.catalog.balance.charms.worn - player.worn.length))];
}
