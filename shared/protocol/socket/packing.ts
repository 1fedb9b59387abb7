import type { z } from 'zod';
import type { poseCodec } from '../../game/player.ts';
import type { Chunk } from '../../hex/chunk.ts';
import type { Tile } from '../../hex/tile.ts';
import { STEPS_PER_UNIT } from '../../terrain/movement.ts';
import { CRACK_STAGES, type Terrain } from '../../terrain/terrain.ts';
import type { MaterialIndex } from '../../worldgen/generator.ts';
import type { Use } from '../input.ts';

const X_BIAS = 1 << 19;
const Y_BIAS = 1 << 15;

export type Pose = z.output<typeof poseCodec>;

/** Packs the low 12 bits of each coordinate, the facing and the use. */
export function packPose({ x, y, facing, use }: Pose): number {
  return (((x * STEPS_PER_UNIT) & 4095) | (((y * STEPS_PER_UNIT) & 4095) << 12) | (facing << 24) | (use << 30)) >>> 0;
}

/** Packs the high bits of both coordinates, which change only every 32 tiles. */
export function packRegion({ x, y }: Pose): number {
  return ((x * STEPS_PER_UNIT + X_BIAS) >> 12) | (((y * STEPS_PER_UNIT + Y_BIAS) >> 12) << 8);
}

export function unpackPose(pose: number, region: number, out: Pose): void {
  out.x = ((((region & 255) << 12) | (pose & 4095)) - X_BIAS) / STEPS_PER_UNIT;
  out.y = ((((region >> 8) << 12) | ((pose >>> 12) & 4095)) - Y_BIAS) / STEPS_PER_UNIT;
  out.facing = (pose >>> 24) & 63;
  out.use = (pose >>> 30) as Use;
}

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
