// The lodes and finds that the crew has seen, for the map.

import type { Material } from '../../../shared/content/terrain-schema.ts';
import type { Ground } from '../../../shared/features/digging/dig-rules.ts';
import { CELL_OFFSETS, type Chunk, chunkCentre } from '../../../shared/hex/chunk.ts';
import { NO_TILE, offsetsWithin, type Tile } from '../../../shared/hex/tile.ts';
import type { Terrain } from '../../../shared/terrain/terrain.ts';

/** How many chunks' deposits are remembered. */
const MAX_CHUNKS = 1024;

/** A lode, at its middle tile, or a find. */
export interface Sighting {
  tile: Tile;
  material: Material;
}

type Deposit = Sighting & { tiles: Tile[] };

const surveys = new WeakMap<Terrain, { rituals: number; chunks: Map<Chunk, Deposit[]> }>();

function surveyChunk({ generator, materials, rituals }: Terrain, chunk: Chunk): Deposit[] {
  const deposits = new Map<Tile, Deposit>();
  for (const offset of CELL_OFFSETS) {
    const tile = chunkCentre(chunk) + offset;
    const material = materials[generator.materialAt(tile, rituals)];
    if (material?.kind !== 'chest' && material?.kind !== 'ore') continue;
    // In a band without lodes, scattered ore is all that there is to look for.
    const middle = material.kind === 'ore' && generator.bandAt(tile).lodes.length > 0 ? generator.lodeAt(tile) : tile;
    if (middle === NO_TILE) continue;
    deposits.set(middle, { tile: middle, material, tiles: [...(deposits.get(middle)?.tiles ?? []), tile] });
  }
  return [...deposits.values()];
}

function depositsIn(terrain: Terrain, chunk: Chunk): Deposit[] {
  let survey = surveys.get(terrain);
  if (survey?.rituals !== terrain.rituals || survey.chunks.size > MAX_CHUNKS) {
    survey = { rituals: terrain.rituals, chunks: new Map() };
    surveys.set(terrain, survey);
  }
  const deposits = survey.chunks.get(chunk) ?? surveyChunk(terrain, chunk);
  survey.chunks.set(chunk, deposits);
  return deposits;
}

/**
 * The lodes and finds in these chunks that are still in the rock and within a lamp's sight of open ground. Since that
 * follows from the tunnels, the crew shares it and nothing need be stored.
 */
export function sightingsIn(
  { terrain, catalog }: Ground,
  dug: { has(tile: Tile): boolean },
  chunks: Chunk[],
): Sighting[] {
  const sight = Math.max(1, Math.floor(catalog.balance.wick.sightTiles.lamp));
  // Every tunnel leads to the surface, so one that comes within sight crosses the ring at that distance.
  const ring = offsetsWithin(sight).slice(-6 * sight);
  return chunks
    .flatMap((chunk) => depositsIn(terrain, chunk))
    .filter(({ tile, tiles }) => tiles.some((each) => !dug.has(each)) && ring.some((step) => dug.has(tile + step)));
}
