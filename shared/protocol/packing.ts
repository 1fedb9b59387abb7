import type { Crewmate, Enemy, Fixture, Stance } from '../game/things.ts';
import type { Stand } from '../game/view.ts';
import { CELL_OFFSETS, type Cell, type Chunk, cellOf, chunkCentre } from '../hex/chunk.ts';
import type { Side, Tile } from '../hex/tile.ts';
import { STEPS_PER_UNIT } from '../terrain/movement.ts';
import { CRACK_STAGES, type Terrain } from '../terrain/terrain.ts';
import type { MaterialIndex } from '../worldgen/generator.ts';
import type { Use } from './input.ts';

const X_BIAS = 1 << 19;
const Y_BIAS = 1 << 15;

type Pose = Pick<Crewmate, 'x' | 'y' | 'facing' | 'use'>;

/** The low 12 bits of each coordinate, the facing and the use. */
export function packPose({ x, y, facing, use }: Pose): number {
  return (((x * STEPS_PER_UNIT) & 4095) | (((y * STEPS_PER_UNIT) & 4095) << 12) | (facing << 24) | (use << 30)) >>> 0;
}

/** The rest of both coordinates, which changes every 32 tiles. */
export function packRegion({ x, y }: Pose): number {
  return ((x * STEPS_PER_UNIT + X_BIAS) >> 12) | (((y * STEPS_PER_UNIT + Y_BIAS) >> 12) << 8);
}

export function unpackPose(pose: number, region: number, out: Pose): void {
  out.x = ((((region & 255) << 12) | (pose & 4095)) - X_BIAS) / STEPS_PER_UNIT;
  out.y = ((((region >> 8) << 12) | ((pose >>> 12) & 4095)) - Y_BIAS) / STEPS_PER_UNIT;
  out.facing = (pose >>> 24) & 63;
  out.use = (pose >>> 30) as Use;
}

export function tileOfCell(chunk: Chunk, cell: Cell): Tile {
  return chunkCentre(chunk) + CELL_OFFSETS[cell];
}

export function packCourse({ from, side, stance }: Enemy): number {
  return cellOf(from) | (side << 10) | (stance << 13);
}

export function unpackCourse(chunk: Chunk, course: number): { from: Tile; side: Side; stance: Stance } {
  return { from: tileOfCell(chunk, course & 1023), side: (course >> 10) & 7, stance: (course >> 13) as Stance };
}

/** An enemy's index in the content, and its HP. */
export function packBody(kindIndex: number, hp: number): number {
  return (kindIndex << 16) | hp;
}

export function unpackBody(body: number): { kindIndex: number; hp: number } {
  return { kindIndex: body >> 16, hp: body & 0xffff };
}

/** A damaged or set tile's material and crack stage, or undefined for any other tile. */
export function packMark(terrain: Terrain, tile: Tile): number | undefined {
  const mark = terrain.marks.get(tile);
  return mark && (mark.material << 8) | terrain.crackStageAt(tile);
}

/** `damage` is the least share of its HP that a tile at this stage has lost. */
export function unpackMark(mark: number): { material: MaterialIndex; damage: number } {
  const stage = mark & 255;
  return { material: mark >> 8, damage: stage === 0 ? 0 : (stage - 1) / CRACK_STAGES + 1e-12 };
}

const STALLS = [null, 'empty', 'smothered'] as const;

export function packStand({ progress, stalled }: Stand): number {
  return Math.floor(progress * 200) | (STALLS.indexOf(stalled) << 8);
}

export function unpackStand(stand: number): Stand {
  return { progress: (stand & 255) / 200, stalled: STALLS[stand >> 8] };
}

/** Its values in order, with commas between: a fixture seldom changes, and its kinds have little in common. */
export function packFixture(fixture: Fixture): string {
  if (fixture.kind === 'wall') return `w,${fixture.item},${fixture.hp},${fixture.root}`;
  if (fixture.kind === 'torch') return `t,${fixture.item}`;
  if (fixture.kind !== 'excavator') return fixture.kind;
  return ['e', fixture.item, fixture.side, fixture.cycles, Number(fixture.blocked), ...fixture.hopper].join();
}

export function unpackFixture(packed: string): Fixture {
  const [kind, item, ...rest] = packed.split(',');
  if (kind === 'w') return { kind: 'wall', item, hp: Number(rest[0]), root: rest[1] };
  if (kind === 't') return { kind: 'torch', item };
  if (kind !== 'e') return { kind: kind as 'spring' | 'gas' };
  const hopper = new Map<string, number>();
  for (let at = 3; at < rest.length; at += 2) hopper.set(rest[at], Number(rest[at + 1]));
  return { kind: 'excavator', item, side: Number(rest[0]), cycles: Number(rest[1]), blocked: rest[2] === '1', hopper };
}
