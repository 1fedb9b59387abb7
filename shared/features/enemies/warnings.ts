import {
  centreOf,
  distance,
  distanceToSegment,
  HEADINGS,
  type Heading,
  headingX,
  headingY,
  type Point,
} from '../../hex/plane.ts';
import { TILE_SIZE, type Tile } from '../../hex/tile.ts';
import { type Attack, attackOf, BLOW_TILES, SHOT_TILES, shotHeadings } from './attacks.ts';
import { type Enemy, Stance } from './state.ts';

/** The ground on which a signalled attack will land, in world units. A warning that is not `harmful` hurts no player. */
export type Warning =
  | { shape: 'circle'; centre: Point; radius: number; isHarmful: boolean }
  | { shape: 'lanes'; from: Point; headings: Heading[]; length: number; halfWidth: number; isHarmful: true };

function circle(tile: Tile, { radiusTiles }: Attack, isHarmful = true): Warning {
  return { shape: 'circle', centre: centreOf(tile), radius: radiusTiles * TILE_SIZE, isHarmful };
}

function lanes(tile: Tile, headings: Heading[], { rangeTiles }: Attack, halfWidthTiles: number): Warning {
  const length = (Math.ceil(rangeTiles) + 1) * TILE_SIZE;
  return {
    shape: 'lanes',
    from: centreOf(tile),
    headings,
    length,
    halfWidth: halfWidthTiles * TILE_SIZE,
    isHarmful: true,
  };
}

const WARNINGS: Record<Attack['effect'], (enemy: Enemy, attack: Attack) => Warning> = {
  strike: ({ aim }, attack) => circle(aim, attack),
  snuff: ({ aim }, attack) => circle(aim, attack),
  slam: ({ to }, attack) => circle(to, attack),
  burst: ({ to }, attack) => circle(to, attack),
  raise: ({ aim }, attack) => circle(aim, attack, false),
  summon: ({ to }, attack) => circle(to, attack, false),
  charge: ({ to, side }, attack) => lanes(to, [Math.round((side * HEADINGS) / 6)], attack, BLOW_TILES),
  shots: ({ to, aim }, attack) => lanes(to, shotHeadings(attack, to, aim), attack, SHOT_TILES),
};

/** The warning that the page draws and the bots dodge. Undefined unless the enemy is winding up. */
export function warningOf(enemy: Enemy): Warning | undefined {
  if (enemy.stance !== Stance.windup) return undefined;
  const attack = attackOf(enemy);
  return WARNINGS[attack.effect](enemy, attack);
}

export function isWithinWarning(warning: Warning, at: Point, margin = 0): boolean {
  if (warning.shape === 'circle') return distance(warning.centre, at) <= warning.radius + margin;
  const { from, headings, length, halfWidth } = warning;
  return headings.some((heading) => {
    const end = { x: from.x + headingX(heading) * length, y: from.y + headingY(heading) * length };
    return distanceToSegment(from, end, at.x, at.y) <= halfWidth + margin;
  });
}
