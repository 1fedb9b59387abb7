import type { Material } from '../content/terrain-schema.ts';
import { type Ground, judgeDig } from '../features/digging/dig-rules.ts';
import { tilesSplitBy } from '../features/digging/splitting.ts';
import type { Point } from '../hex/plane.ts';
import { NO_TILE, type Tile } from '../hex/tile.ts';
import { type Input, STILL, Use } from '../protocol/input.ts';
import { walk } from '../terrain/movement.ts';
import type { Stats } from './stats.ts';

/** A tile that a pick has just broken. */
export interface Dug {
  tile: Tile;
  material: Material;
  wear: number;
  /** The tiles that break with it, which are still rock. */
  split: Tile[];
}

/** The effects of an input that the server and the prediction each implement in their own way. */
export interface InputEffects {
  afterWalking?(): void;
  /** Takes a share of a tile's strength. True if that broke it. */
  crack(tile: Tile, share: number): boolean;
}

/** One input's walking and digging, for the server and the prediction alike. Gives what it dug through, if anything. */
export function walkThenDig(
  ground: Ground,
  digger: Point,
  stats: Stats,
  { move, use, target }: Input,
  effects: InputEffects,
): Dug | undefined {
  if (move !== STILL) walk(ground, digger, stats, move);
  effects.afterWalking?.();
  if (use !== Use.swing || target === NO_TILE) return undefined;
  const verdict = judgeDig(ground, digger, stats, target);
  if (!verdict.ok || !effects.crack(target, 1 / verdict.ticks)) return undefined;
  const { material, wear } = verdict;
  return { tile: target, material, wear, split: tilesSplitBy(ground, digger, stats, target, material) };
}
