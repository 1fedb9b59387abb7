import type { Player } from '../../shared/game/player.ts';
import { statsOf } from '../../shared/game/stats.ts';
import { walkThenDig } from '../../shared/game/walk-then-dig.ts';
import type { ActionOf } from '../../shared/protocol/actions.ts';
import type { Refusal } from '../../shared/protocol/events.ts';
import { type Input, isAtRest, STILL, Use } from '../../shared/protocol/input.ts';
import { MAX_INPUTS_PER_FRAME } from '../../shared/protocol/limits.ts';
import { crack, finishDig } from '../features/digging/digging.ts';
import { swing } from '../features/enemies/swing.ts';
import { judgeBlowsUpTo } from '../features/health/blows.ts';
import { shoot } from '../features/shots/shots.ts';
import { followLight } from '../features/wick/lamps.ts';
import { noteLag } from '../world/lag.ts';
import type { World } from '../world/world.ts';

/**
 * A player stops swinging and walking this long after their last input, so that a late packet does not make the pose
 * flicker.
 */
const REST_AFTER_TICKS = MAX_INPUTS_PER_FRAME + 3;

export function hold(world: World, player: Player, { item }: ActionOf<'hold'>): Refusal | undefined {
  if (item !== '' && !world.catalog.items.has(item)) return { reason: 'unknown' };
  player.held = item;
}

export function applyInput(world: World, player: Player, input: Input): void {
  const { move, facing, use } = input;
  noteLag(world, player, input.seenTick);
  player.lastInputTick = world.tick;
  // Judge the blows that the player's screen had shown by then, before this input moves them.
  judgeBlowsUpTo(world, player, world.tick - player.lagTicks);
  // An input at rest is not activity: a page sends one by itself, to hasten a blow's verdict.
  if (!isAtRest(input) || facing !== player.facing) player.actedTick = world.tick;
  if (player.hp === 0) return;
  const stats = statsOf(world.catalog, player);
  player.facing = facing;
  player.use = use;
  player.move = move;
  const dug = walkThenDig(world, player, stats, input, {
    afterWalking() {
      if (move !== STILL) followLight(world, player);
      if (use === Use.shoot) shoot(world, player);
      if (use === Use.swing) swing(world, player, stats);
    },
    crack: (tile, share) => crack(world, tile, share),
  });
  if (dug !== undefined) finishDig(world, player, stats, dug);
}

export function stopIdlePlayers(world: World): void {
  for (const player of world.crew.values()) {
    if (world.tick - player.lastInputTick <= REST_AFTER_TICKS) continue;
    player.use = Use.none;
    player.move = STILL;
  }
}
