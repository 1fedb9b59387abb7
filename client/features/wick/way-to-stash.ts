import { isCursed } from '../../../shared/features/curses/curses.ts';
import { CAMP_HAVEN, havenTile, nearestHaven } from '../../../shared/features/travel/havens.ts';
import { isBurning, LIGHT_STEPS } from '../../../shared/features/wick/light.ts';
import type { Crewmate } from '../../../shared/game/player.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf, distance, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { CAMP } from '../../../shared/worldgen/camp.ts';

/** How many torches the ore follows: enough to take it off the screen. */
const TORCHES_PASSED = 4;

/** Whether what this player digs goes to the stash by itself. */
export function isStashing(view: GameView, { light }: Crewmate): boolean {
  return light === 'lit' && !isCursed(view, 'cold');
}

/** Where ore is seen to fly on its way to the stash: back along the burning torches, or to a haven close by. */
export function wayToStash(view: GameView, from: Point): Point[] {
  const haven = nearestHaven(view, from);
  const home = haven === CAMP_HAVEN ? CAMP : centreOf(havenTile(view, haven));
  const torches = [...view.fixtures].flatMap(([tile, fixture]) => (isBurning(fixture) ? [centreOf(tile)] : []));
  const way: Point[] = [];
  for (let last = from; way.length < TORCHES_PASSED; last = way[way.length - 1]) {
    const [next] = torches
      .filter(
        (torch) =>
          distance(torch, home) < distance(last, home) && distance(torch, last) <= (LIGHT_STEPS + 1) * TILE_SIZE,
      )
      .sort((a, b) => distance(a, last) - distance(b, last));
    if (next === undefined) return distance(last, home) < 16 * TILE_SIZE ? [...way, home] : [...way, last];
    way.push(next);
  }
  return way;
}
