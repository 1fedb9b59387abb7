// Finds pieces (rock with open ground all round, which a cut shatters) and works out what they pay.

import type { Catalog } from '../../content/catalog.ts';
import { type Cost, sumOf } from '../../game/costs.ts';
import type { Stats } from '../../game/stats.ts';
import { isSurface, NEIGHBOURS, NO_TILE, type Tile } from '../../hex/tile.ts';
import type { Terrain } from '../../terrain/terrain.ts';
import { type Ground, hardness } from '../digging/dig-rules.ts';
import { yieldAt } from '../digging/yields.ts';

/** Whether a tile is rock that can hold a piece in place. Trees and boulders cannot. */
export function isRock(terrain: Terrain, tile: Tile): boolean {
  return !isSurface(tile) && !terrain.dug.has(tile);
}

/**
 * Whether more than `limit` tiles of rock lie in a straight line from a tile. This is usually so, and saves a search.
 */
function isRunOfRock(terrain: Terrain, start: Tile, limit: number, opened: readonly Tile[]): boolean {
  return NEIGHBOURS.some((step) => {
    let length = 1;
    while (length <= limit && isRock(terrain, start + length * step) && !opened.includes(start + length * step))
      length++;
    return length > limit;
  });
}

/** All the rock that is joined to a tile, or undefined if that is more than `limit` tiles. `opened` count as dug. */
export function pieceAt(
  terrain: Terrain,
  start: Tile,
  limit: number,
  opened: readonly Tile[] = [],
): Tile[] | undefined {
  if (isRunOfRock(terrain, start, limit, opened)) return undefined;
  const piece = new Set([start]);
  for (const tile of piece) {
    for (const step of NEIGHBOURS)
      if (isRock(terrain, tile + step) && !opened.includes(tile + step)) piece.add(tile + step);
    if (piece.size > limit) return undefined;
  }
  return [...piece];
}

/** The pieces of at most `limit` tiles, with open ground all round, beside these open tiles and not yet loose. */
export function piecesBeside(terrain: Terrain, opened: readonly Tile[], limit: number): Tile[][] {
  const pieces: Tile[][] = [];
  for (const tile of opened) {
    const around = NEIGHBOURS.map((step) => isRock(terrain, tile + step));
    for (let side = 0; side < 6; side++) {
      const start = tile + NEIGHBOURS[side];
      // Adjacent neighbours belong to one piece, so search only from the first of each run of them.
      if (!around[side] || around[(side + 5) % 6] || terrain.loose.has(start)) continue;
      const piece = pieces.some((known) => known.includes(start)) ? undefined : pieceAt(terrain, start, limit);
      if (piece !== undefined) pieces.push(piece);
    }
  }
  return pieces;
}

/** The tiles of a piece that hold it up, because this digger cannot break them. */
export function tilesHolding(ground: Ground, stats: Stats, piece: readonly Tile[]): Tile[] {
  return piece.filter((tile) => !hardness(ground, stats, tile).ok);
}

/** The middle tile of the lode whose ore a tile still holds, or `NO_TILE`. */
export function lodeOf(terrain: Terrain, tile: Tile): Tile {
  return terrain.materialAt(tile)?.kind === 'ore' ? terrain.generator.lodeAt(tile) : NO_TILE;
}

export function countLodes(terrain: Terrain, piece: readonly Tile[]): number {
  return new Set(piece.map((tile) => lodeOf(terrain, tile)).filter((lode) => lode !== NO_TILE)).size;
}

/** What cutting multiplies the ore of a piece by. */
export function cutFactor({ balance }: Catalog, stats: Stats, lodes: number): number {
  return balance.cutting.oreFactor * (1 + stats.lodeBonus * Math.max(0, lodes - 1)) * stats.oreYield;
}

/** The ore in these tiles times a factor, to the nearest whole. */
export function oreIn(terrain: Terrain, tiles: readonly Tile[], factor: number): Cost {
  const ore = new Map<string, number>();
  for (const tile of tiles) {
    const material = terrain.materialAt(tile);
    if (material?.kind === 'ore' && material.item !== undefined)
      ore.set(material.item, (ore.get(material.item) ?? 0) + yieldAt(terrain, tile, material));
  }
  const paid = [...ore].map(([item, count]) => [item, Math.round(count * factor)] as const);
  return Object.fromEntries(paid.filter(([, count]) => count > 0));
}

/** The ore that cutting these tiles loose pays. Tiles that are not joined come loose as pieces of their own. */
export function worthOf({ terrain, catalog }: Ground, stats: Stats, tiles: readonly Tile[]): Cost {
  const left = new Set(tiles);
  let worth: Cost = {};
  for (const start of left) {
    left.delete(start);
    const piece = [start];
    for (const tile of piece) for (const step of NEIGHBOURS) if (left.delete(tile + step)) piece.push(tile + step);
    worth = sumOf(worth, oreIn(terrain, piece, cutFactor(catalog, stats, countLodes(terrain, piece))));
  }
  return worth;
}
