import type { Attack, Enemy } from '../../../shared/features/enemies/state.ts';
import { centreOf, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import type { Decal, Decals } from '../../actors/decals.ts';
import type { Frame } from '../../actors/frame.ts';
import { SPIT_COLOUR } from '../shots/shots.ts';

export const DANGER_COLOUR = 0xff4030;

/** Draws where an attack will land. `paint.fill` runs from 0 to 1 as it comes. */
type Warning = (ground: Decals, enemy: Enemy, at: Point, paint: Omit<Decal, 'radius'>) => void;

function lane(ground: Decals, from: Point, yaw: number, length: number, look: Omit<Decal, 'radius'>): void {
  const middle = { x: from.x + (Math.cos(yaw) * length) / 2, y: from.y + (Math.sin(yaw) * length) / 2 };
  ground.draw('lane', middle, { ...look, radius: length / 2, yaw });
}

const lineOfFire: Warning = (ground, { kind, aim }, at, paint) => {
  const { x, y } = centreOf(aim);
  lane(ground, at, Math.atan2(y - at.y, x - at.x), kind.rangeTiles * TILE_SIZE, {
    ...paint,
    colour: SPIT_COLOUR,
    breadth: 7,
  });
};

const WARNINGS: Record<Attack, Warning> = {
  bite: (ground, { aim }, _at, paint) => ground.draw('disc', centreOf(aim), { ...paint, radius: 22 }),
  charge: (ground, { kind, side }, at, paint) =>
    lane(ground, at, (side * Math.PI) / 3, (kind.rangeTiles + 1) * TILE_SIZE, { ...paint, breadth: 17 }),
  slam: (ground, { kind }, at, paint) => ground.draw('disc', at, { ...paint, radius: kind.rangeTiles * TILE_SIZE }),
  spit: lineOfFire,
  volley: lineOfFire,
};

export function drawWarning({ ground }: Frame, enemy: Enemy, at: Point, fill: number): void {
  WARNINGS[enemy.attack](ground, enemy, at, { colour: DANGER_COLOUR, alpha: 0.45, fill });
}
