import type { Crewmate } from '../../game/player.ts';
import { statsOf } from '../../game/stats.ts';
import type { GameView } from '../../game/view.ts';
import { distance, type Point } from '../../hex/plane.ts';
import { stepsBetween, TILE_SIZE, type Tile, tileUnder } from '../../hex/tile.ts';
import type { CharmStat } from './content.ts';

/** A charm that helps crewmates, or works on torches and machines, reaches this far from its wearer. */
export const AURA = 10 * TILE_SIZE;
export const SCORCH_STEPS = 2;
export const BURST_STEPS = 2;
/** How far the blast of each of these stats reaches. */
export const BLAST_STEPS = { flareBlows: 2, wallSlamBlows: 1, killBurstBlows: 1 };

/** The highest value of a stat among the players near a place who are not down. */
export function strongestNear(
  { crew, catalog }: Pick<GameView, 'crew' | 'catalog'>,
  at: Point,
  stat: CharmStat,
): number {
  let most = 0;
  for (const player of crew.values()) {
    if (player.hp > 0 && distance(player, at) <= AURA) most = Math.max(most, statsOf(catalog, player)[stat]);
  }
  return most;
}

export function hasLampLeft({ tick }: Pick<GameView, 'tick'>, { lampUntilTick }: Crewmate): boolean {
  return lampUntilTick === 0 || tick < lampUntilTick;
}

/** Whether a crewmate's charm lights this place. The glow needs its wearer's lamp, so it cannot replace the wick. */
export function isInGlow(view: Pick<GameView, 'crew' | 'catalog' | 'tick'>, tile: Tile): boolean {
  for (const player of view.crew.values()) {
    const { glowTiles } = statsOf(view.catalog, player);
    if (glowTiles === 0 || player.hp === 0 || !hasLampLeft(view, player)) continue;
    if (stepsBetween(tile, tileUnder(player.x, player.y)) <= glowTiles) return true;
  }
  return false;
}
