import { length } from '../../../shared/hex/plane.ts';
import { centreX, centreY, NEIGHBOURS, ROW_HEIGHT, TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import { CAMP, CAMP_RADIUS } from '../../../shared/worldgen/camp.ts';
import { Noise } from '../../../shared/worldgen/noise.ts';
import { ROAD_HALF_WIDTH } from '../../../shared/worldgen/surface.ts';
import type { Landscape } from './landscape.ts';

/** A point of the lattice. Each tile owns three: its centre, and its corners to the north and to the south. */
export type Vertex = number;
const [CENTRE, NORTH, SOUTH] = [0, 1, 2];

export function centreVertex(tile: Tile): Vertex {
  return tile * 4 + CENTRE;
}

const [, SOUTH_EAST, SOUTH_WEST, , NORTH_WEST, NORTH_EAST] = NEIGHBOURS;
/** Add one to a tile's centre vertex to get its corner between the sides `i` and `i + 1`. */
export const CORNER_STEPS: readonly number[] = [
  SOUTH_EAST * 4 + NORTH,
  SOUTH,
  SOUTH_WEST * 4 + NORTH,
  NORTH_WEST * 4 + SOUTH,
  NORTH,
  NORTH_EAST * 4 + SOUTH,
];
const CORNER_RISE = [0, (-2 * ROW_HEIGHT) / 3, (2 * ROW_HEIGHT) / 3];
/** For each kind of vertex, the three tiles that meet there. */
const MEETING = [
  [0, 0, 0],
  [0, NORTH_WEST, NORTH_EAST],
  [0, SOUTH_WEST, SOUTH_EAST],
];

const SIDE = 128;
const SLOTS = SIDE * SIDE * 4;
const clamp = (value: number): number => Math.min(1, Math.max(0, value));

/**
 * The ground at each vertex. Cells that share a corner ask for the same integer, so they agree on it. It is a cache of
 * fixed size, in which a vertex 128 tiles away takes the place of another.
 */
export class VertexRegistry {
  readonly x = new Float32Array(SLOTS);
  readonly y = new Float32Array(SLOTS);
  readonly height = new Float32Array(SLOTS);
  /** Each of these three holds four bytes. The weights add up to 255. */
  readonly weights = new Uint32Array(SLOTS);
  readonly textureIndices = new Uint32Array(SLOTS);
  readonly tint = new Uint32Array(SLOTS);
  private readonly held = new Int32Array(SLOTS);

  private readonly broad: Noise;
  private readonly fine: Noise;

  constructor(readonly landscape: Landscape) {
    this.broad = new Noise(landscape.countryside.seed, 60);
    this.fine = new Noise(landscape.countryside.seed, 61);
  }

  /** Where a vertex is in the arrays. */
  slotOf(vertex: Vertex): number {
    const slot = ((vertex >>> 15) % SIDE) * SIDE * 4 + (vertex % (SIDE * 4));
    if (this.held[slot] !== vertex) this.write(vertex, slot);
    return slot;
  }

  private write(vertex: Vertex, slot: number): void {
    const { landscape } = this;

    const tile = vertex >>> 2;
    const x = centreX(tile);
    const y = centreY(tile) + CORNER_RISE[vertex & 3];
    const broad = this.broad.at(x / 190, y / 190);
    const fine = this.fine.at(x / 60, y / 60);
    const band = landscape.bandAt(tile);
    this.held[slot] = vertex;
    this.x[slot] = x;
    this.y[slot] = y;
    this.height[slot] = -2.5 * fine;
    const light = Math.round(215 + 40 * (0.6 * broad + 0.4 * fine));
    this.tint[slot] = light | (light << 8) | (Math.round(light * (1.02 - 0.1 * broad) - 6) << 16);
    if (band === undefined) this.writeSurface(vertex, slot, broad, fine);
    else this.blend(slot, band.channels, 1, clamp(3 * broad - 1.9), clamp(3 * fine - 2.2), clamp(0.7 - 3 * broad));
  }

  /**
   * Sets a surface vertex's textures. The zone pass finds road, wood and camp, the tile pass takes their channels, and
   * noise blurs the borders.
   */
  private writeSurface(vertex: Vertex, slot: number, broad: number, fine: number): void {
    const { countryside, road, open } = this.landscape;
    const tile = vertex >>> 2;
    const toRoad =
      MEETING[vertex & 3].reduce((sum, step) => sum + Math.min(200, countryside.distanceToRoad(tile + step)), 0) / 3;
    const beyond = (toRoad - ROAD_HALF_WIDTH) / TILE_SIZE + 0.5 * (fine - 0.5);
    const wood = countryside.forestAt(tile);
    if (beyond < 0.7) {
      const verge = clamp(beyond * 1.6);
      this.blend(slot, road, clamp(0.35 - 2 * beyond), clamp(0.8 - 1.4 * Math.abs(beyond)), verge, verge * wood);
      return;
    }
    const trodden = clamp(
      1.7 - (2.3 * length(this.x[slot] - CAMP.x, this.y[slot] - CAMP.y)) / CAMP_RADIUS + fine - 0.5,
    );
    const bare = Math.max(trodden, clamp(1 - Math.abs(this.y[slot]) / 50 + fine - 0.5), clamp(6 * broad * fine - 4));
    this.blend(slot, open, 1.05 - bare, (1 - bare) * 1.6 * wood * (0.5 + broad), bare, bare * clamp(2 * fine - 1));
  }

  private blend(slot: number, channels: number, first: number, second: number, third: number, fourth: number): void {
    const scale = 255 / (first + second + third + fourth);
    const b = Math.floor(second * scale);
    const c = Math.floor(third * scale);
    const d = Math.floor(fourth * scale);
    this.weights[slot] = (255 - b - c - d) | (b << 8) | (c << 16) | (d << 24);
    this.textureIndices[slot] = channels;
  }
}
