// The answers to a client's questions: the world map, and the audit of its view.

import type { Clock } from '../../../shared/clock.ts';
import { fixtureKindOf } from '../../../shared/game/fixtures.ts';
import { type Chunk, chunkOf, MASK_WORDS } from '../../../shared/hex/chunk.ts';
import type { Tile } from '../../../shared/hex/tile.ts';
import type { Answers } from '../../../shared/protocol/socket/messages.ts';
import { packMarks } from '../../../shared/protocol/socket/packing.ts';
import { digestChunk, digestView, type ViewDigest } from '../../../shared/replica/audit.ts';
import { SLICE, type SlicedJob } from '../../../shared/sliced-job.ts';
import type { Terrain, TerrainWatcher } from '../../../shared/terrain/terrain.ts';
import { inSlices } from '../../in-slices.ts';
import { sentView } from '../../world/views.ts';
import type { World } from '../../world/world.ts';
import type { Viewer } from './projection.ts';

const MAX_MAP_GRAVES = 1000;
export const MAX_MAP_TORCHES = 5000;
export const MAX_MAP_MACHINES = 200;

function evenSample<Item>(items: Item[], most: number): Item[] {
  const stride = Math.ceil(items.length / most);
  return items.filter((_, index) => index % stride === 0);
}

/**
 * A digest of what a client should see. It is made from the World and not from the projection, so that it catches a
 * fault in either.
 */
export function audit(world: World, { player, chunks }: Viewer): ViewDigest {
  const { terrain } = world;
  const digests = [...chunks].map((chunk) => digestChunk(chunk, terrain.dug.maskOf(chunk), packMarks(terrain, chunk)));
  return digestView(sentView(world, player, chunks), digests);
}

/** The world map. It is first drawn when someone asks, and after that only the changed chunks are drawn again. */
export class WorldMapCache implements TerrainWatcher {
  private readonly masks = new Map<Chunk, Uint32Array>();
  private readonly stale = new Set<Chunk>();
  private drawing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly world: World,
    private readonly clock?: Clock,
  ) {}

  /** One drawing at a time, so that nobody gets a map that is half drawn. After one that fails, the next begins afresh. */
  drawInTurn(): Promise<Answers['map']> {
    const drawn = this.drawing.then(() => inSlices(this.draw(), this.clock));
    this.drawing = drawn.catch(() => this.world.terrain.watchers.delete(this));
    return drawn;
  }

  tileChanged(tile: Tile): void {
    this.stale.add(chunkOf(tile));
  }

  chunkChanged(chunk: Chunk): void {
    this.stale.add(chunk);
  }

  /** Draws the map in slices. The world may step between them. */
  *draw(): SlicedJob<Answers['map']> {
    const { terrain, graves } = this.world;
    if (!terrain.watchers.has(this)) yield* this.survey(terrain);
    for (const chunk of [...this.stale]) {
      this.stale.delete(chunk);
      const mask = terrain.dug.maskOf(chunk);
      if (mask.some(Boolean)) this.masks.set(chunk, mask);
      else this.masks.delete(chunk);
      yield;
    }
    const fixtures = yield* this.listFixtures();
    const words = new Uint32Array(this.masks.size * MASK_WORDS);
    for (const [at, mask] of [...this.masks.values()].entries()) words.set(mask, at * MASK_WORDS);
    return {
      chunks: [...this.masks.keys()],
      masks: new Uint8Array(words.buffer),
      graves: [...graves.values()].slice(-MAX_MAP_GRAVES).map(({ tile, owner, name }) => ({ tile, owner, name })),
      litAtTick: [...this.world.litAtTick],
      ...fixtures,
    };
  }

  private *listFixtures(): SlicedJob<Pick<Answers['map'], 'torches' | 'machines'>> {
    const torches: Answers['map']['torches'] = [];
    const machines: Answers['map']['machines'] = [];
    let count = 0;
    for (const [tile, fixture] of this.world.fixtures) {
      if (fixture.kind === 'torch') torches.push([tile, fixture.sinceTick, fixture.burning]);
      else if (fixtureKindOf(fixture).isMachine) machines.push([tile, fixture.kind]);
      if (++count % SLICE === 0) yield;
    }
    return { torches: evenSample(torches, MAX_MAP_TORCHES), machines: evenSample(machines, MAX_MAP_MACHINES) };
  }

  private *survey(terrain: Terrain): SlicedJob<void> {
    terrain.watchers.add(this);
    let count = 0;
    for (const tile of terrain.dug.toArray()) {
      this.tileChanged(tile);
      if (++count % SLICE === 0) yield;
    }
  }
}
