import type { MapSchema, StateView } from '@colyseus/schema';
import type { Gravestone } from '../../shared/game/things.ts';
import { type Chunk, cellOf, chunkCentre, chunkOf, chunksAround } from '../../shared/hex/chunk.ts';
import { distanceToTile, type Point } from '../../shared/hex/plane.ts';
import { TILE_SIZE, type Tile, tileUnder } from '../../shared/hex/tile.ts';
import { packBody, packCourse, packFixture, packMark } from '../../shared/protocol/packing.ts';
import { ChunkState, GraveState, ShotState } from '../../shared/protocol/state.ts';
import type { Foe, World } from '../world/world.ts';

/** The view is worked out again once its player is this far from where it last was. */
const ANCHOR_SLACK = 4 * TILE_SIZE;
/** From a chunk's centre. Less the chunk's own radius and the slack, a player always has the 26 tiles around them. */
const ENTER_DISTANCE = 47 * TILE_SIZE;
/** Further out, so that walking to and fro on a border sends no chunk twice. */
const LEAVE_DISTANCE = 55 * TILE_SIZE;
/** The newest of a pile on one tile stand for it; the rest are collected with them. */
const GRAVES_PER_TILE = 4;

/** What one client has in view. */
export interface Outlook {
  readonly view: StateView;
  readonly chunks: Set<Chunk>;
  readonly anchor: Point;
}

interface Watched {
  readonly chunk: Chunk;
  readonly state: ChunkState;
  watchers: number;
}

export function graveState({ tile, owner, name }: Gravestone): GraveState {
  return new GraveState({ tile, owner, name });
}

function put<T>(map: MapSchema<T>, key: string, value: T | undefined): void {
  if (value !== undefined) map.set(key, value);
  else if (map.has(key)) map.delete(key);
}

/** Keeps in the state the chunks that someone has in view, and all that is on them. */
export class ChunkProjection {
  private readonly watched = new Map<Chunk, Watched>();
  private readonly enemies = new Map<Foe, { key: string; home: Watched; body: number }>();
  private readonly shots = new Map<number, ChunkState>();
  private slain: Foe[] = [];

  constructor(
    private readonly world: World,
    private readonly states: MapSchema<ChunkState>,
  ) {}

  /** Writes the World's changes into the chunks that are watched. */
  sync(): void {
    const { changes, shots } = this.world;
    for (const chunk of changes.chunks) this.writeTiles(this.watched.get(chunk));
    for (const tile of changes.tiles) this.writeTile(tile);
    for (const tile of changes.fixtures) this.writeFixture(tile);
    for (const grave of changes.graves) {
      const graves = this.stateAt(grave.tile)?.graves;
      if (graves !== undefined) put(graves, String(grave.id), undefined);
      this.writeGraves(grave.tile);
    }
    if (this.slain.length > 0) for (const foe of this.slain.splice(0)) this.hideEnemy(foe);
    for (const foe of changes.enemies) this.writeEnemy(foe);
    if (shots.size > 0 || this.shots.size > 0) this.writeShots();
  }

  /** Gives a client the chunks around a place, and takes the far ones away. True if its view changed. */
  follow(outlook: Outlook, at: Point): boolean {
    const { anchor, chunks, view } = outlook;
    if (Math.abs(at.x - anchor.x) + Math.abs(at.y - anchor.y) < ANCHOR_SLACK) return false;
    anchor.x = at.x;
    anchor.y = at.y;
    for (const chunk of chunks)
      if (distanceToTile(at, chunkCentre(chunk)) > LEAVE_DISTANCE) this.unwatch(outlook, chunk);
    for (const chunk of chunksAround(chunkOf(tileUnder(at.x, at.y)), 2)) {
      if (chunks.has(chunk) || distanceToTile(at, chunkCentre(chunk)) > ENTER_DISTANCE) continue;
      const watched = this.watched.get(chunk) ?? this.load(chunk);
      watched.watchers++;
      chunks.add(chunk);
      view.add(watched.state);
    }
    return view.changes.size > 0;
  }

  forget(outlook: Outlook): void {
    for (const chunk of outlook.chunks) this.unwatch(outlook, chunk);
  }

  /** Takes the chunks that nobody watches out of the state. Call it after their leaving the views has been sent. */
  sweep(): void {
    for (const watched of this.watched.values()) {
      if (watched.watchers > 0) continue;
      for (const [foe, { home }] of this.enemies) if (home === watched) this.enemies.delete(foe);
      for (const [id, state] of this.shots) if (state === watched.state) this.shots.delete(id);
      this.states.delete(String(watched.chunk));
      this.watched.delete(watched.chunk);
    }
  }

  private unwatch({ chunks, view }: Outlook, chunk: Chunk): void {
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
    for (const tile of world.fixtures.inChunk(chunk).keys()) this.writeFixture(tile);
    for (const tile of world.gravesByTile.inChunk(chunk).keys()) this.writeGraves(tile);
    for (const foe of world.enemies.values()) if (chunkOf(foe.from) === chunk) this.writeEnemy(foe);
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

  private writeFixture(tile: Tile): void {
    const state = this.stateAt(tile);
    const fixture = this.world.fixtures.get(tile);
    if (state !== undefined) put(state.fixtures, String(cellOf(tile)), fixture && packFixture(fixture));
  }

  private writeGraves(tile: Tile): void {
    const graves = this.stateAt(tile)?.graves;
    for (const grave of this.world.gravesByTile.get(tile)?.slice(-GRAVES_PER_TILE) ?? []) {
      if (graves?.has(String(grave.id)) === false) graves.set(String(grave.id), graveState(grave));
    }
  }

  private writeEnemy(foe: Foe): void {
    const hasLeft = foe.hp > 0 && !this.world.enemies.has(foe.id);
    const home = hasLeft ? undefined : this.watched.get(chunkOf(foe.from));
    let shown = this.enemies.get(foe);
    if (shown !== undefined && shown.home !== home) this.hideEnemy(foe);
    if (home === undefined) return;
    if (shown?.home !== home) {
      shown = { key: String(foe.id), home, body: -1 };
      this.enemies.set(foe, shown);
    }
    home.state.courses.set(shown.key, packCourse(foe));
    const body = packBody(this.world.catalog.content.enemies.indexOf(foe.kind), foe.hp);
    if (body !== shown.body) home.state.bodies.set(shown.key, body);
    shown.body = body;
    if (foe.hp === 0) this.slain.push(foe);
  }

  private hideEnemy(foe: Foe): void {
    const shown = this.enemies.get(foe);
    shown?.home.state.courses.delete(shown.key);
    shown?.home.state.bodies.delete(shown.key);
    this.enemies.delete(foe);
  }

  /** A shot flies less far than a player sees, so it stays in the chunk that it started from. */
  private writeShots(): void {
    for (const [id, state] of this.shots) {
      if (this.world.shots.has(id)) continue;
      state.shots.delete(String(id));
      this.shots.delete(id);
    }
    for (const { id, x, y, heading, unitsPerTick, since, hostile } of this.world.shots.values()) {
      const state = this.shots.has(id) ? undefined : this.stateAt(tileUnder(x, y));
      if (state === undefined) continue;
      state.shots.set(String(id), new ShotState({ x, y, heading, unitsPerTick, since, hostile }));
      this.shots.set(id, state);
    }
  }
}
