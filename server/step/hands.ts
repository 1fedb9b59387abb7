import type { Player } from '../../shared/game/player.ts';
import { statsOf } from '../../shared/game/stats.ts';
import { NO_TILE } from '../../shared/hex/tile.ts';
import type { ActionOf } from '../../shared/protocol/actions.ts';
import type { Refusal } from '../../shared/protocol/events.ts';
import { type Input, STILL, Use } from '../../shared/protocol/input.ts';
import { MAX_INPUTS_PER_FRAME } from '../../shared/protocol/limits.ts';
import { walk } from '../../shared/terrain/movement.ts';
import { dig } from '../features/digging/digging.ts';
import { swing } from '../features/enemies/swing.ts';
import { shoot } from '../features/shots/shots.ts';
import { followLight } from '../features/wick/lamps.ts';
import type { World } from '../world/world.ts';

/** Hands come to rest this long after the last input, so that a late packet of inputs does not make them flicker. */
const REST_AFTER_TICKS = MAX_INPUTS_PER_FRAME + 3;

export function hold(world: World, player: Player, { item }: ActionOf<'hold'>): Refusal | undefined {
  if (item !== '' && !world.catalog.items.has(item)) return { reason: 'unknown' };
  player.held = item;
}

/** The client predicts with the same order: walk, then dig. */
export function applyInput(world: World, player: Player, { move, facing, use, target }: Input): void {
  if (player.hp === 0) return;
  const stats = statsOf(world.catalog, player);
  player.lastInputTick = world.tick;
  player.facing = facing;
  player.use = use;
  player.move = move;
  if (move !== STILL) {
    walk(world, player, stats, move);
    followLight(world, player);
  }
  if (use === Use.shoot) shoot(world, player);
  if (use !== Use.swing) return;
  swing(world, player, stats);
  if (target !== NO_TILE) dig(world, player, stats, target);
}

export function restIdleHands(world: World): void {
  for (const player of world.crew.values()) {
    if (world.tick - player.lastInputTick <= REST_AFTER_TICKS) continue;
    player.use = Use.none;
    player.move = STILL;
  }
}
