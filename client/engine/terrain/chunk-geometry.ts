import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Sphere,
  Vector3,
} from 'three';
import {
  CELL_OFFSETS,
  type Cell,
  CHUNK_CELLS,
  CHUNK_RADIUS,
  type Chunk,
  chunkCentre,
} from '../../../shared/hex/chunk.ts';
import type { Point } from '../../../shared/hex/plane.ts';
import { centreX, centreY, NEIGHBOURS, TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import { hash } from '../../../shared/worldgen/random.ts';
import { DIMPLE, type Etching, PILLAR_TOP } from '../art/bands.ts';
import { colourOf } from '../art/colour.ts';
import { depositGlyph, floorGlyph, GRAIN_GLYPH, oreGlyph, rockGlyph } from './glyphs.ts';
import type { RockLook } from './landscape.ts';
import { CELL_VERTICES, CHUNK_INDICES, FIRST_FACE_VERTEX, ShownCells } from './shown-cells.ts';
import { WALL_HEIGHT } from './space.ts';
import { CORNER_STEPS, centreVertex, type Vertex, type VertexRegistry } from './vertex-registry.ts';

/**
 * Four bytes each. `rock` and `deposit` are a colour and a glyph. `marks` is the role, looseness and cracks; the band's
 * first texture and the etching's turn; the ore's glyph; and a random byte.
 */
const ATTRIBUTES = ['weights', 'textureIndices', 'tint', 'rock', 'deposit', 'marks'];
const WORDS = ATTRIBUTES.length;
const VERTICES = CHUNK_CELLS * CELL_VERTICES;
/** A chunk's memory holds its positions, then its words, then its indices. */
const WORDS_AT = VERTICES * 3 * 4;
const INDICES_AT = WORDS_AT + VERTICES * WORDS * 4;
const LOOSE = 4;
const RIM_COLOUR = 0x16141c;
/** How much lower the rock's top is at a corner, for each open tile there. */
const BEVEL = 2.2;
const Role = { floor: 0, top: 1, face: 2 } as const;

/** How many of the two neighbours at a corner are rock, given a bit for each side that is. */
function rocksBeside(rockSides: number, corner: number): number {
  return ((rockSides >> corner) & 1) + ((rockSides >> ((corner + 1) % 6)) & 1);
}

/** Allocating costs as much as filling, so a chunk that comes into view reuses the memory of one that left. */
const spareMemory: ArrayBuffer[] = [];
const MAX_SPARE = 4;

const colours = new Map<string, number>();

/** A colour as bytes, with red in the low byte, as the GPU reads it. */
function bytesOf(colour: string | undefined): number {
  let bytes = colours.get(colour ?? '');
  if (bytes === undefined) {
    const rgb = colour === undefined ? RIM_COLOUR : colourOf(colour);
    bytes = (rgb >> 16) | (rgb & 0xff00) | ((rgb & 255) << 16);
    colours.set(colour ?? '', bytes);
  }
  return bytes;
}

function topGlyph({ material, isHollow, isPillar, grain }: RockLook, etching: Etching | undefined): number {
  if (etching === undefined || material === undefined || material.kind === 'fissure' || material.kind === 'seam')
    return 0;
  if (isHollow) return rockGlyph(DIMPLE);
  if (isPillar) return rockGlyph(PILLAR_TOP);
  return grain === undefined ? rockGlyph(etching) : GRAIN_GLYPH;
}

/** One chunk's buffers. Each cell has a fixed place in them, so a change rewrites and uploads that place alone. */
export class ChunkGeometry extends BufferGeometry {
  private readonly centre: Tile;
  private readonly memory = spareMemory.pop() ?? new ArrayBuffer(INDICES_AT + CHUNK_INDICES * 2);
  private readonly positions = new BufferAttribute(new Float32Array(this.memory, 0, VERTICES * 3), 3);
  private readonly words = new Uint32Array(this.memory, WORDS_AT, VERTICES * WORDS);
  private readonly bytes = new InterleavedBuffer(
    new Uint8Array(this.memory, WORDS_AT, VERTICES * WORDS * 4),
    WORDS * 4,
  );
  private readonly shown: ShownCells;
  /** The words that the vertices of the cell being written share. */
  private readonly look = { rock: 0, deposit: 0, marks: 0, heightShare: 1 };

  constructor(
    chunk: Chunk,
    private readonly registry: VertexRegistry,
  ) {
    super();
    this.centre = chunkCentre(chunk);
    this.shown = new ShownCells(this.centre, new Uint16Array(this.memory, INDICES_AT));
    for (const buffer of [this.positions, this.bytes]) buffer.setUsage(DynamicDrawUsage);
    this.setIndex(this.shown.index).setAttribute('position', this.positions);
    for (const [word, name] of ATTRIBUTES.entries()) {
      this.setAttribute(name, new InterleavedBufferAttribute(this.bytes, 4, word * 4, true));
    }
    this.boundingSphere = new Sphere(
      new Vector3(centreX(this.centre), 0, centreY(this.centre)),
      (CHUNK_RADIUS + 1) * TILE_SIZE,
    );
  }

  /** Rewrites the given cells, or all of them. */
  rewrite(cells?: Iterable<Cell>): void {
    const { positions, bytes } = this;
    if (cells === undefined) for (let cell = 0; cell < CHUNK_CELLS; cell++) this.writeCell(cell);
    for (const cell of cells ?? [0]) {
      const count = cells === undefined ? CHUNK_CELLS : 1;
      if (cells !== undefined) this.writeCell(cell);
      positions.addUpdateRange(cell * CELL_VERTICES * 3, count * CELL_VERTICES * 3);
      bytes.addUpdateRange(cell * CELL_VERTICES * WORDS * 4, count * CELL_VERTICES * WORDS * 4);
    }
    positions.needsUpdate = true;
    bytes.needsUpdate = true;
    this.setDrawRange(0, this.shown.list());
  }

  showWithin(focus: Point, extent: Point): void {
    this.shown.showWithin(focus, extent);
    this.setDrawRange(0, this.shown.list());
  }

  override dispose(): void {
    super.dispose();
    if (spareMemory.length < MAX_SPARE) spareMemory.push(this.memory);
  }

  private writeCell(cell: Cell): void {
    const { landscape } = this.registry;
    const { look } = this;
    const tile = this.centre + CELL_OFFSETS[cell];
    const first = cell * CELL_VERTICES;
    const rock = landscape.rockAt(tile);
    const isRock = rock !== undefined;
    let rockSides = 0;
    for (let side = 0; side < 6; side++) if (landscape.isRock(tile + NEIGHBOURS[side])) rockSides |= 1 << side;
    const luck = hash(0, 62, tile);
    this.readLook(tile, rock, luck);

    this.writeVertex(first, centreVertex(tile), isRock ? 3 : 0, isRock);
    if (isRock && look.deposit === 0) this.positions.array[first * 3 + 1] += (luck & 255) / 100;
    for (let corner = 0; corner < 6; corner++) {
      const rocks = Number(isRock) + rocksBeside(rockSides, corner);
      this.writeVertex(first + 1 + corner, centreVertex(tile) + CORNER_STEPS[corner], rocks, isRock);
    }

    const faces = isRock ? (~rockSides >> 1) & 3 : 0;
    this.shown.setFaces(cell, faces);
    look.marks += Role.face - Role.top;
    // Corners 0 and 1 bound the south-east face, and 1 and 2 the south-west one.
    for (let face = 0; face < 2; face++) {
      for (let index = 0; (faces >> face) & 1 && index < 4; index++) {
        const corner = face + (index >> 1);
        const vertex = centreVertex(tile) + CORNER_STEPS[corner];
        const rocks = 1 + rocksBeside(rockSides, corner);
        this.writeVertex(first + FIRST_FACE_VERTEX + face * 4 + index, vertex, rocks, index % 2 === 0);
      }
    }
  }

  private readLook(tile: Tile, rock: RockLook | undefined, luck: number): void {
    const { look } = this;
    const band = this.registry.landscape.bandAt(tile);
    const choices = (rock === undefined ? band?.look.floors : band?.look.rocks) ?? [];
    const etching = choices[((luck >>> 8) & 255) % choices.length];
    look.marks = (((band?.channels ?? 0) & 255) << 8) | ((rock?.grain ?? (luck >>> 16) % 6) << 12) | (luck << 24);
    look.deposit = 0;
    if (rock === undefined) {
      look.rock = etching === undefined ? 0 : floorGlyph(etching) << 24;
      return;
    }
    const { material, matrix, crackStage, isLoose } = rock;
    const deposit = depositGlyph(material?.kind ?? '', rock.joinedSides);
    look.rock = bytesOf(matrix?.colour) | (topGlyph(rock, etching) << 24);
    if (deposit !== 0) look.deposit = bytesOf(material?.colour) | (deposit << 24);
    look.marks |= Role.top | (isLoose ? LOOSE : 0) | (crackStage << 3);
    if (material?.shape !== undefined) look.marks |= oreGlyph(material.shape) << 16;
    look.heightShare = rock.heightShare;
  }

  /** `rocks` is how many of the three tiles that meet there are rock. */
  private writeVertex(index: number, vertex: Vertex, rocks: number, isRaised: boolean): void {
    const { registry, words, look } = this;
    const positions = this.positions.array;
    const slot = registry.slotOf(vertex);
    positions[index * 3] = registry.x[slot];
    positions[index * 3 + 1] =
      registry.height[slot] + (isRaised ? (WALL_HEIGHT - BEVEL * (3 - rocks)) * look.heightShare : 0);
    positions[index * 3 + 2] = registry.y[slot];
    words[index * WORDS] = registry.weights[slot];
    words[index * WORDS + 1] = registry.textureIndices[slot];
    words[index * WORDS + 2] = registry.tint[slot] | ((rocks * 85) << 24);
    words[index * WORDS + 3] = look.rock;
    words[index * WORDS + 4] = look.deposit;
    words[index * WORDS + 5] = look.marks;
  }
}
