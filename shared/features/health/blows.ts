import { z } from 'zod';
import { ticksIn } from '../../game/time.ts';
import { distance, type Point } from '../../hex/plane.ts';
import { NO_TILE } from '../../hex/tile.ts';
import { tileOrNone, whole } from '../../state/codecs.ts';

/** How far into the past a client can claim that its screen was. */
export const MAX_REWIND_TICKS = ticksIn(0.4);

const HARM_KINDS = ['blow', 'shot', 'burst', 'gas'] as const;

/**
 * An attack that has landed on a circle. It is judged once the server knows where the player stood when they saw it
 * land.
 */
export const blowCodec = z.object({
  tick: whole,
  x: z.number(),
  y: z.number(),
  radius: z.number(),
  damage: z.number(),
  kind: z.enum(HARM_KINDS),
  /** Rock between this tile and the player shelters them, and so does a wall unless it goes `overWalls`. */
  from: tileOrNone.default(NO_TILE),
  overWalls: z.boolean().default(false),
  /** The ids of the enemy whose attack it is and of the shot that carries it, or zero. */
  enemy: whole.default(0),
  shot: whole.default(0),
});
export type Blow = z.output<typeof blowCodec>;

export function isUnderBlow(blow: Pick<Blow, 'x' | 'y' | 'radius'>, at: Point): boolean {
  return distance(blow, at) <= blow.radius;
}
