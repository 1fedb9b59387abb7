import type { Crewmate } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import type { GameView } from '../../../shared/game/view.ts';
import type { Point } from '../../../shared/hex/plane.ts';
import { offsetsWithin, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import type { LightSource } from './light-field.ts';

/** Pale and cool, so that warm light always means the wick. */
const LAMP_COLOUR = 0xb4ccff;
/** Well under a torch's strength, so that leaving the wick is plainly a step into the dark. */
const LAMP_STRENGTH = 0.56;
const LAMP_TILES = { full: 8.5, dim: 3.6 };
/** A lamp gutters for this long before it shrinks. */
const GUTTER_SECONDS = 4;

export function lampOf(mate: Crewmate, at: Point, tick: number): LightSource {
  const secondsLeft = mate.light === 'lamp' ? (mate.lampUntilTick - tick) / TICKS_PER_SECOND : Infinity;
  const gutter = secondsLeft > 0 && secondsLeft < GUTTER_SECONDS ? 0.85 + 0.1 * Math.sin(secondsLeft * 7) : 1;
  const tiles = mate.light === 'dim' ? LAMP_TILES.dim : LAMP_TILES.full * gutter;
  return { x: at.x, y: at.y, radius: tiles * TILE_SIZE, colour: LAMP_COLOUR, strength: LAMP_STRENGTH };
}

/** The tiles that the crew's charms put in the light. */
export function glowingTiles({ crew, catalog, tick }: Pick<GameView, 'crew' | 'catalog' | 'tick'>): Tile[] {
  return [...crew.values()].flatMap((mate) => {
    const { glowTiles } = statsOf(catalog, mate);
    const isSpent = mate.hp === 0 || (mate.lampUntilTick !== 0 && tick >= mate.lampUntilTick);
    return glowTiles === 0 || isSpent ? [] : offsetsWithin(glowTiles).map((step) => tileUnder(mate.x, mate.y) + step);
  });
}
