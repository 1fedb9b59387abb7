import type { MapSchema, StateView } from '@colyseus/schema';
import type { Gravestone } from '../../../shared/features/falling/state.ts';
import { forEachTransient, TRANSIENT_NAMES, tileOfTransient } from '../../../shared/game/transients.ts';
import { type Chunk, cellOf, chunkCentre, chunkOf, chunksAround } from '../../../shared/hex/chunk.ts';
import { distanceToTile, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import { packMark } from '../../../shared/protocol/socket/packing.ts';
import {
  ChunkState,
  GravestoneState,
  TRANSIENT_STATES,
  WIRE,
  writeFixture,
} from '../../../shared/protocol/socket/state.ts';
import { gravestonesShownAt } from '../../world/views.ts';
import type { World } from '../../world/world.ts';

/** The view is worked out again once its player is this far from where it last was. */
const ANCHOR_SLACK = 4 * TILE_SIZE;
/**
 * A chunk enters a view when its centre is this near. After the chunk's radius and the slack, a player always has 26
 * tiles around them.
 */
const ENTER_DISTANCE = 47 * TILE_SIZE;
/** Further out, so that walking to and fro on a border sends no chunk twice. */
const LEAVE_DISTANCE = 55 * TILE_SIZE;

/**
 * One patch adds chunks with about this many things in all to clients' views, however many players have just
 * teleported.
 */
const THINGS_PER_PATCH = 1500;
/** The cost of an empty chunk, in things. */
const THINGS_PER_CHUNK = 8;
/** The cost of a fixture or a gravestone, which has several fields. A mark is one number, and costs one. */
const THINGS_PER_OBJECT = 4;

/** What one client has in view. */
export interface ChunkView {
  readonly view: StateView;
  readonly chunks: Set<Chunk>;
  readonly anchor: Point;
  /** The chunks that the client is yet to be given, the nearest last. */
  awaited: Chunk[];
}

interface Watched {
  readonly chunk: Chunk;
  readonly state: ChunkState;
  watchers: number;
}

export function showGravestone(graves: ChunkState['graves'], grave: Gravestone): void {
  if (!graves.has(String(grave.id))) graves.set(String(grave.id), WIRE.gravestone.write(new GravestoneState(), grave));
}

function put<T>(map: MapSchema<T>, key: string, value: T | undefined): void {
  if (value !== undefined) map.set(key, value);
  else if (map.has(key)) map.delete(key);
}

/** Keeps in the state the chunks that someone has in view, and all but the movers on them. */
export class ChunkProjection {
  private readonly watched = new Map<Chunk, Watched>();
  /** For each kind, the chunk in which each is shown, by id. */
  private readonly transients = forEachTransient(() => new Map<number, ChunkState>());

  constructor(
    private readonly world: World,
    private readonly states: MapSchema<ChunkState>,
  ) {}

  /** Writes the World's changes into the chunks that are watched. */
  sync(): void {
    const { changes } = this.world;
    for (const chunk of changes.chunks) this.writeTiles(this.watched.get(chunk));
    if (changes.tiles.length > 0) for (const tile of new Set(changes.tiles)) this.writeTile(tile);
    if (changes.fixtures.length > 0) for (const tile of new Set(changes.fixtures)) this.showFixture(tile);
    for (const grave of changes.graves) {
      const graves = this.stateAt(grave.tile)?.graves;
      if (graves !== undefined) put(graves, String(grave.id), undefined);
      this.writeGraves(grave.tile);
    }
    this.writeTransients();
  }

  /** Lists the chunks around a place that a client lacks, and takes the far ones away. True if its view changed. */
  follow(chunkView: ChunkView, at: Point): boolean {
    const { anchor, chunks, view } = chunkView;
    if (Math.abs(at.x - anchor.x) + Math.abs(at.y - anchor.y) < ANCHOR_SLACK) return false;
    anchor.x = at.x;
    anchor.y = at.y;
    for (const chunk of chunks)
      if (distanceToTile(at, chunkCentre(chunk)) > LEAVE_DISTANCE) this.unwatch(chunkView, chunk);
    const distanceTo = (chunk: Chunk): number => distanceToTile(at, chunkCentre(chunk));
    chunkView.awaited = chunksAround(chunkOf(tileUnder(at.x, at.y)), 2)
      .filter((chunk) => !chunks.has(chunk) && distanceTo(chunk) <= ENTER_DISTANCE)
      .sort((a, b) => distanceTo(b) - distanceTo(a));
    return view.changes.size > 0;
  }

  /** Gives out awaited chunks in turns, so that each client has the one that it stands in before any has its furthest. */
  giveChunks(waiting: ChunkView[]): void {
    let left = THINGS_PER_PATCH;
    const turns = waiting.sort((a, b) => b.awaited.length - a.awaited.length);
    for (const chunkView of turns) {
      const chunk = chunkView.awaited.pop();
      if (chunk === undefined) continue;
      const watched = this.watched.get(chunk) ?? this.load(chunk);
      const { fixtures, marks, graves } = watched.state;
      watched.watchers++;
      chunkView.chunks.add(chunk);
      chunkView.view.add(watched.state);
      left -= THINGS_PER_CHUNK + marks.size + THINGS_PER_OBJECT * (fixtures.size + graves.size);
      if (left <= 0) return;
      turns.push(chunkView);
    }
  }

  forget(chunkView: ChunkView): void {
    for (const chunk of chunkView.chunks) this.unwatch(chunkView, chunk);
  }

  /** Takes the chunks that nobody watches out of the state. Call it after their leaving the views has been sent. */
  sweep(): void {
    for (const watched of this.watched.values()) {
      if (watched.watchers > 0) continue;
      for (const shown of Object.values(this.transients))
        for (const [id, state] of shown) if (state === watched.state) shown.delete(id);
      this.states.delete(String(watched.chunk));
      this.watched.delete(watched.chunk);
    }
  }

  private unwatch({ chunks, view }: ChunkView, chunk: Chunk): void {
    const watched = this.watched.get(chunk);
    if (watched === undefined || !chunks.delete(chunk)) return;
    view.remove(watched.state);
    watched.watchers--;
  }

  private load(chunk: Chunk): Watched {
    const { world } = this;
    const watched = { chunk, state: new ChunkState(), watchers: 0 };
    this.watched.set(chunk, watched);
    this.writeTiles(watched);
    for (const tile of world.fixtures.inChunk(chunk).keys()) this.showFixture(tile);
    for (const tile of world.gravesByTile.inChunk(chunk).keys()) this.writeGraves(tile);
    this.writeTransients();
    this.states.set(String(chunk), watched.state);
    return watched;
  }

  private stateAt(tile: Tile): ChunkState | undefined {
    return this.watched.get(chunkOf(tile))?.state;
  }

  private writeWord({ dug }: ChunkState, index: number, word: number): void {
    if ((dug[index] ?? 0) === word) return;
    while (dug.length < index) dug.push(0);
    if (dug.length === index) dug.push(word);
    else dug[index] = word;
  }

  private writeTiles(watched: Watched | undefined): void {
    if (watched === undefined) return;
    const { terrain } = this.world;
    const { chunk, state } = watched;
    for (const [index, word] of terrain.dug.maskOf(chunk).entries()) this.writeWord(state, index, word);
    for (const tile of terrain.marks.inChunk(chunk).keys())
      put(state.marks, String(cellOf(tile)), packMark(terrain, tile));
  }

  private writeTile(tile: Tile): void {
    const state = this.stateAt(tile);
    if (state === undefined) return;
    const { terrain } = this.world;
    const cell = cellOf(tile);
    const word = state.dug[cell >>> 5] ?? 0;
    const bit = 1 << (cell & 31);
    this.writeWord(state, cell >>> 5, (terrain.dug.has(tile) ? word | bit : word & ~bit) >>> 0);
    put(state.marks, String(cell), packMark(terrain, tile));
  }

  private showFixture(tile: Tile): void {
    const state = this.stateAt(tile);
    const fixture = this.world.fixtures.get(tile);
    if (state !== undefined) put(state.fixtures, String(cellOf(tile)), fixture && writeFixture(fixture));
  }

  private writeGraves(tile: Tile): void {
    const graves = this.stateAt(tile)?.graves;
    if (graves === undefined) return;
    const shown = gravestonesShownAt(this.world, tile);
    const beneath = this.world.gravesByTile.get(tile)?.slice(0, -shown.length) ?? [];
    for (const { id } of beneath) put(graves, String(id), undefined);
    for (const grave of shown) showGravestone(graves, grave);
  }

  /** A shot flies less far than a player sees, so like every transient it stays in the chunk where it started. */
  private writeTransients(): void {
    for (const name of TRANSIENT_NAMES) {
      const things = this.world[name];
      const shown = this.transients[name];
      if (things.size + shown.size === 0) continue;
      for (const [id, state] of shown) if (!things.has(id) && shown.delete(id)) state[name].delete(String(id));
      for (const [id, thing] of things) {
        const state = shown.has(id) ? undefined : this.stateAt(tileOfTransient(name, thing));
        if (state === undefined) continue;
        state[name].set(String(id), WIRE[name].write(new TRANSIENT_STATES[name](), thing));
        shown.set(id, state);
      }
    }
  }
}
