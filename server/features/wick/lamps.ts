// Keeps each player's `light` up to date: lit by the wick, or in the dark on a lamp that runs down.

import { hasLampLeft, isInGlow } from '../../../shared/features/charms/auras.ts';
import { isBurning, isLit } from '../../../shared/features/wick/light.ts';
import type { Player } from '../../../shared/game/player.ts';
import { TICKS_PER_SECOND, ticksIn } from '../../../shared/game/time.ts';
import { type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import type { World } from '../../world/world.ts';
import { releasePower } from '../charms/effects.ts';
import { forgetMendedBreaks, relightAround } from '../torches/torches.ts';
import { layWickBehind } from './laying.ts';
import { stashCarriedOre } from './light.ts';

/** How often a standing player's light is checked, since it can change without their moving. */
const RECHECK_TICKS = 10;
/** A player's `flameSteps` is rounded down to a multiple of this, so that it is not sent at every step. */
const FLAME_STEPS_TOLD = 3;

/** Call after a player has walked. */
export function followLight(world: World, player: Player): void {
  const tile = tileUnder(player.x, player.y);
  if (tile === player.lightTile) return;
  relightAround(world, player, tile, 1);
  if (isBurning(world.fixtures.get(tile))) releasePower(world, player, 'flareBlows', tile);
  const wasOnTheWick = player.lampUntilTick === 0;
  const isOnTheWick =
    isLit(world, tile) || (wasOnTheWick && layWickBehind(world, player, player.lightTile, tile) && isLit(world, tile));
  updateLight(world, player, tile, isOnTheWick);
}

export function tendLamps(world: World): void {
  const isDue = world.tick % RECHECK_TICKS === 0;
  for (const player of world.crew.values()) {
    const tile = tileUnder(player.x, player.y);
    if (isDue && player.hp > 0 && world.status.breaks.length > 0) relightAround(world, player, tile, 1);
    if (isDue || tile !== player.lightTile) updateLight(world, player, tile, isLit(world, tile));
    if (world.tick % TICKS_PER_SECOND !== 0) continue;
    const flameSteps = player.lampUntilTick === 0 ? Math.max(0, world.wick.stepsLeftAt(tile)) : 0;
    player.flameSteps = flameSteps - (flameSteps % FLAME_STEPS_TOLD);
  }
  if (isDue) forgetMendedBreaks(world);
}

function updateLight(world: World, player: Player, tile: Tile, isOnTheWick: boolean): void {
  const wasLit = player.light === 'lit';
  player.lightTile = tile;
  if (isOnTheWick) player.lampUntilTick = 0;
  else player.lampUntilTick ||= world.tick + ticksIn(world.catalog.balance.wick.lampSeconds);
  if (isOnTheWick || isInGlow(world, tile)) player.light = 'lit';
  else player.light = hasLampLeft(world, player) ? 'lamp' : 'dim';
  if (!wasLit) stashCarriedOre(world, player);
}
