import type { Chunk } from '../../hex/chunk.ts';
import type { Tile } from '../../hex/tile.ts';
import { CRACK_STAGES, type Terrain } from '../../terrain/terrain.ts';
import type { MaterialIndex } from '../../worldgen/generator.ts';

/** A damaged or set tile's material and crack stage, or undefined for any other tile. */
export function packMark(terrain: Terrain, tile: Tile): number | undefined {
  const mark = terrain.marks.get(tile);
  return mark && (mark.material << 8) | terrain.crackStageAt(tile);
}

export function packMarks(terrain: Terrain, chunk: Chunk): Map<Tile, number> {
  return new Map([...terrain.marks.inChunk(chunk).keys()].map((tile) => [tile, packMark(terrain, tile) as number]));
}

/** `damage` is the least share of its HP that a tile at this stage has lost. */
export function unpackMark(mark: number): { material: MaterialIndex; damage: number } {
  const stage = mark & 255;
  return { material: mark >> 8, damage: stage === 0 ? 0 : (stage - 1) / CRACK_STAGES + 1e-12 };
}
