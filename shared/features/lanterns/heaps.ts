import type { Stats } from '../../game/stats.ts';
import { NEIGHBOURS, type Tile } from '../../hex/tile.ts';
import { isRock, pieceAt, worthOf } from '../cutting/pieces.ts';
import { type Ring, ringRound } from '../cutting/rings.ts';
import type { Ground } from '../digging/dig-rules.ts';

/** The ring that cuts loose the middle of a fallen heap. A heap that touches no wall comes loose at any dig. */
export function ringRoundHeap(ground: Ground, stats: Stats, middle: Tile): Ring | undefined {
  const { terrain } = ground;
  const island = pieceAt(terrain, middle, stats.maxPieceTiles);
  if (island === undefined) return ringRound(ground, stats, middle, [middle]);
  const edge = NEIGHBOURS.map((step) => middle + step).find((tile) => isRock(terrain, tile) && terrain.isExposed(tile));
  if (edge === undefined || terrain.loose.has(middle)) return undefined;
  const piece = island.filter((tile) => tile !== edge);
  return {
    lode: middle,
    toDig: new Set([edge]),
    piece: new Set(piece),
    worth: worthOf(ground, stats, piece),
    lodes: 0,
  };
}
