import type { ServerEnemy } from '../../../shared/features/enemies/state.ts';
import { EnemyTrack } from '../../../shared/features/enemies/track.ts';
import { type Chunk, chunkOf } from '../../../shared/hex/chunk.ts';
import {
  CREWMATE_KIND,
  type MotionWriter,
  PARTS_LIMIT,
  Parts,
  type Pose,
  PoseTrack,
  type Track,
} from '../../../shared/protocol/socket/motion.ts';
import type { World } from '../../world/world.ts';

/** The chunk of a crewmate, whom every client sees, and of a mover that has left the World. */
const [EVERYWHERE, NOWHERE] = [-1, -2];

interface Mover<Thing = never> {
  readonly slot: number;
  readonly kind: number;
  readonly id: number;
  readonly track: Track<Thing>;
  /** An enemy is in the chunk of the tile that it is leaving. */
  chunk: Chunk;
  /** What has changed since the last motion. */
  parts: number | undefined;
  isSlain: boolean;
}

/** What one client has been told of the movers. */
export interface MotionView {
  readonly chunks: ReadonlySet<Chunk>;
  /** By slot: whether the client has that mover. */
  readonly knowsSlot: boolean[];
}

/** Follows a World's crewmates and enemies, and writes each client the records of those that it sees. */
export class MotionProjection {
  private readonly slots: (Mover | undefined)[] = [];
  private readonly crew = new Map<number, Mover<Pose>>();
  private readonly enemies = new Map<number, Mover<ServerEnemy>>();
  /** In the order of their slots. */
  private changed: Mover[] = [];

  constructor(private readonly world: World) {
    for (const enemy of world.enemies.values()) this.followEnemy(enemy);
  }

  /** After each call, every client must be written its records, since each builds on the one before. */
  sync(): void {
    const { crew, changes } = this.world;
    for (const mover of this.changed) {
      mover.parts = undefined;
      if (mover.chunk === NOWHERE) this.slots[mover.slot] = undefined;
    }
    this.changed = [];
    for (const player of crew.values()) {
      const mover = this.crew.get(player.id) ?? this.add(this.crew, CREWMATE_KIND, player.id, new PoseTrack());
      this.note(mover, mover.track.follow(player));
    }
    if (this.crew.size > crew.size)
      for (const mover of this.crew.values()) if (!crew.has(mover.id)) this.remove(this.crew, mover);
    for (const enemy of changes.enemies) this.followEnemy(enemy);
  }

  /** `hasViewChanged` says that the client is new, or has gained or lost a chunk since the last call. */
  write({ chunks, knowsSlot }: MotionView, hasViewChanged: boolean, to: MotionWriter): void {
    let nextSlot = 0;
    for (const mover of hasViewChanged ? this.slots : this.changed) {
      if (mover === undefined) continue;
      const { slot, chunk } = mover;
      const isSeen = chunk === EVERYWHERE || chunks.has(chunk);
      let { parts } = mover;
      if (knowsSlot[slot] !== true) parts = isSeen ? Parts.whole : undefined;
      // A client takes an enemy with no health to be gone, and can tell it from one that has left its view.
      else if (!isSeen && !mover.isSlain) parts = Parts.gone;
      if (parts === undefined) continue;
      knowsSlot[slot] = isSeen;
      to.whole((slot - nextSlot) * PARTS_LIMIT + parts);
      nextSlot = slot + 1;
      if (parts === Parts.whole) {
        to.whole(mover.kind);
        to.whole(mover.id);
      }
      if (parts !== Parts.gone) mover.track.write(parts, to, this.world.tick);
    }
  }

  private followEnemy(enemy: ServerEnemy): void {
    const { id, kind } = enemy;
    const { enemies, catalog } = this.world;
    const isThere = enemies.has(id);
    let mover = this.enemies.get(id);
    if (mover === undefined && !isThere) return;
    mover ??= this.add(this.enemies, catalog.content.enemies.indexOf(kind) + 1, id, new EnemyTrack());
    this.note(mover, mover.track.follow(enemy));
    mover.chunk = chunkOf(enemy.from);
    mover.isSlain = enemy.hp === 0;
    if (!isThere) this.remove(this.enemies, mover);
  }

  private add<Thing>(byId: Map<number, Mover<Thing>>, kind: number, id: number, track: Track<Thing>): Mover<Thing> {
    const free = this.slots.indexOf(undefined);
    const slot = free < 0 ? this.slots.length : free;
    const mover = { slot, kind, id, track, chunk: EVERYWHERE, parts: undefined, isSlain: false };
    this.slots[slot] = mover;
    byId.set(id, mover);
    this.note(mover, 0);
    return mover;
  }

  private remove(byId: Map<number, unknown>, mover: Mover): void {
    byId.delete(mover.id);
    mover.chunk = NOWHERE;
    this.note(mover, 0);
  }

  private note(mover: Mover, parts: number | undefined): void {
    if (parts === undefined) return;
    if (mover.parts === undefined) {
      const { changed } = this;
      let at = changed.length;
      for (; at > 0 && changed[at - 1].slot > mover.slot; at--) changed[at] = changed[at - 1];
      changed[at] = mover;
    }
    mover.parts = (mover.parts ?? 0) | parts;
  }
}
