import { HEADINGS, type Heading } from '../hex/plane.ts';
import { NO_TILE, TILE_KEY_LIMIT, type Tile } from '../hex/tile.ts';

/** `swing` digs the target and strikes what is ahead. `shoot` needs a ranged weapon and its ammunition in the bag. */
export const Use = { none: 0, swing: 1, shoot: 2 } as const;
export type Use = (typeof Use)[keyof typeof Use];

/** The value of `move` that means standing still. */
export const STILL = HEADINGS;

/** One tick of a player's intent. It never holds a position, a duration or a result. */
export interface Input {
  move: Heading;
  facing: Heading;
  use: Use;
  /** The tile to dig, or `NO_TILE`. */
  target: Tile;
  /** The tick that the player's screen showed, modulo `SEEN_TICK_LIMIT`. The session fills it in. */
  seenTick?: number;
}

export const SEEN_TICK_LIMIT = 64;

export function idleInput(): Input {
  return { move: STILL, facing: 16, use: Use.none, target: NO_TILE };
}

function isBelow(value: number, limit: number): boolean {
  return Number.isInteger(value) && value >= 0 && value < limit;
}

export function isAtRest({ move, use }: Input): boolean {
  return move === STILL && use === Use.none;
}

/** Turns each field that no honest client would send into one that does nothing. */
export function sanitizeInput(input: Record<Exclude<keyof Input, 'seenTick'>, number>): asserts input is Input {
  if (!isBelow(input.move, HEADINGS)) input.move = STILL;
  if (!isBelow(input.facing, HEADINGS)) input.facing = 0;
  if (!isBelow(input.use, Use.shoot + 1)) input.use = Use.none;
  if (!isBelow(input.target, TILE_KEY_LIMIT)) input.target = NO_TILE;
}
