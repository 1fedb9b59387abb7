// Lays the surface's roads, one piece to a chunk, by wave function collapse.

import { type Chunk, chunkA, chunkAt, chunkB, chunkCentre } from '../hex/chunk.ts';
import { centreOf, distanceToSegment, lerp, type Point } from '../hex/plane.ts';
import { hash, pickWeighted, Random } from './random.ts';

/** One of a chunk's six edges, clockwise from the top. */
export type Edge = number;
const EDGE_STEPS = [
  [1, -1],
  [1, 0],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [0, -1],
];
const [NORTH, NORTH_EAST, SOUTH, SOUTH_WEST] = [0, 1, 3, 4];
const NORTH_WEST = 5;

export function chunkAcross(chunk: Chunk, edge: Edge): Chunk {
  return chunkAt(chunkA(chunk) + EDGE_STEPS[edge][0], chunkB(chunk) + EDGE_STEPS[edge][1]);
}

/** What a chunk holds. A road runs one way, in by the edge `rotation` and out by `exit`, so left differs from right. */
export interface RoadPiece {
  kind: 'open' | 'straight' | 'left' | 'right';
  rotation: Edge;
  exit: Edge;
}

const NO_EDGE = -1;
const PIECES: RoadPiece[] = [{ kind: 'open', rotation: NO_EDGE, exit: NO_EDGE }];
for (const [kind, turn] of [
  ['straight', 3],
  ['left', 2],
  ['right', 4],
] as const) {
  for (let rotation = 0; rotation < 6; rotation++) PIECES.push({ kind, rotation, exit: (rotation + turn) % 6 });
}
const WEIGHTS = { open: 30, straight: 1.5, left: 1, right: 1 };

/** A set of pieces, as a bit for each. */
type Options = number;
const optionsWhere = (test: (piece: RoadPiece) => boolean): Options =>
  PIECES.reduce((options, piece, index) => (test(piece) ? options | (1 << index) : options), 0);
const pieceBetween = (rotation: Edge, exit: Edge): Options =>
  optionsWhere((piece) => piece.rotation === rotation && piece.exit === exit);

/** For each edge, the pieces with each socket there: a way in, no road, a way out. Socket `s` fits socket `2 - s`. */
const SOCKETS = EDGE_STEPS.map((_, edge) => [
  optionsWhere((piece) => piece.rotation === edge),
  optionsWhere((piece) => piece.rotation !== edge && piece.exit !== edge),
  optionsWhere((piece) => piece.exit === edge),
]);

const ROAD_SALT = 21;
const MAX_ATTEMPTS = 12;

export interface RoadGrid {
  chunks: readonly Chunk[];
  /** A road bends through this chunk from its upper left to its upper right. */
  camp: Chunk;
  mayCross(chunk: Chunk, edge: Edge): boolean;
}

/** Wave function collapse. Roads end only by leaving the grid. */
export function layRoads(grid: RoadGrid, seed: number, attempts = MAX_ATTEMPTS): Map<Chunk, RoadPiece> {
  let wave: Map<Chunk, Options> | undefined;
  for (let attempt = 0; attempt < attempts && wave === undefined; attempt++) {
    wave = collapse(grid, new Random(hash(seed, ROAD_SALT, attempt)));
  }
  return new Map(
    [...(wave ?? campRoadAlone(grid))].map(([chunk, options]) => [chunk, PIECES[31 - Math.clz32(options)]]),
  );
}

function collapse(grid: RoadGrid, random: Random): Map<Chunk, Options> | undefined {
  const wave = new Map<Chunk, Options>();
  for (const chunk of grid.chunks) {
    const all = chunk === grid.camp ? pieceBetween(NORTH_WEST, NORTH_EAST) : 2 ** PIECES.length - 1;
    wave.set(
      chunk,
      SOCKETS.reduce((left, sockets, edge) => (grid.mayCross(chunk, edge) ? left : left & sockets[1]), all),
    );
  }
  if (!propagate(wave, [...grid.chunks])) return undefined;
  for (let chunk = leastFree(wave); chunk !== undefined; chunk = leastFree(wave)) {
    const options = wave.get(chunk) ?? 0;
    const indices = [...PIECES.keys()].filter((index) => options & (1 << index));
    wave.set(chunk, 1 << indices[pickWeighted(indices, (index) => WEIGHTS[PIECES[index].kind], random.next())]);
    if (!propagate(wave, [chunk])) return undefined;
  }
  return wave;
}

/** The undecided chunk with the fewest pieces left. */
function leastFree(wave: Map<Chunk, Options>): Chunk | undefined {
  let best: Chunk | undefined;
  let fewest = Infinity;
  wave.forEach((options, chunk) => {
    let count = 0;
    for (let bits = options; bits !== 0 && count < fewest; bits &= bits - 1) count++;
    if (count === 1 || count >= fewest) return;
    best = chunk;
    fewest = count;
  });
  return best;
}

/** False on a contradiction. */
function propagate(wave: Map<Chunk, Options>, changed: Chunk[]): boolean {
  for (let chunk = changed.pop(); chunk !== undefined; chunk = changed.pop()) {
    const options = wave.get(chunk) ?? 0;
    if (options === 0) return false;
    for (let edge = 0; edge < 6; edge++) {
      const across = chunkAcross(chunk, edge);
      const before = wave.get(across);
      if (before === undefined) continue;
      const fitting = SOCKETS[edge].reduce(
        (fit, pieces, socket) => (options & pieces ? fit | SOCKETS[(edge + 3) % 6][2 - socket] : fit),
        0,
      );
      if ((before & fitting) === before) continue;
      wave.set(across, before & fitting);
      changed.push(across);
    }
  }
  return true;
}

/** When every attempt fails: the camp's road comes down from the top of the grid, and goes back up to it. */
function campRoadAlone({ chunks, camp }: RoadGrid): Map<Chunk, Options> {
  const wave = new Map(chunks.map((chunk) => [chunk, pieceBetween(NO_EDGE, NO_EDGE)]));
  wave.set(camp, pieceBetween(NORTH_WEST, NORTH_EAST));
  const arms = [
    [NORTH_WEST, pieceBetween(NORTH, (NORTH_WEST + 3) % 6), pieceBetween(NORTH, SOUTH)],
    [NORTH_EAST, pieceBetween(SOUTH_WEST, NORTH), pieceBetween(SOUTH, NORTH)],
  ];
  for (const [edge, bend, straight] of arms) {
    const first = chunkAcross(camp, edge);
    for (let chunk = first; wave.has(chunk); chunk = chunkAcross(chunk, NORTH))
      wave.set(chunk, chunk === first ? bend : straight);
  }
  return wave;
}

export function edgeMiddle(chunk: Chunk, edge: Edge): Point {
  const here = centreOf(chunkCentre(chunk));
  const there = centreOf(chunkCentre(chunkAcross(chunk, edge)));
  return { x: (here.x + there.x) / 2, y: (here.y + there.y) / 2 };
}

const CURVE_SEGMENTS = 6;

/** A piece's centre line: a curve from edge to edge, drawn toward the chunk's centre. Empty for open ground. */
export function roadLine(chunk: Chunk, { kind, rotation, exit }: RoadPiece): Point[] {
  if (kind === 'open') return [];
  const [from, via, to] = [edgeMiddle(chunk, rotation), centreOf(chunkCentre(chunk)), edgeMiddle(chunk, exit)];
  return Array.from({ length: CURVE_SEGMENTS + 1 }, (_, index) => {
    const share = index / CURVE_SEGMENTS;
    const along = (axis: 'x' | 'y'): number =>
      lerp(lerp(from[axis], via[axis], share), lerp(via[axis], to[axis], share), share);
    return { x: along('x'), y: along('y') };
  });
}

export function distanceToLine(line: readonly Point[], x: number, y: number): number {
  let least = Infinity;
  for (let index = 1; index < line.length; index++)
    least = Math.min(least, distanceToSegment(line[index - 1], line[index], x, y));
  return least;
}
