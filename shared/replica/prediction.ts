import { type Stats, statsOf } from '../game/stats.ts';
import { type Dug, walkThenDig } from '../game/walk-then-dig.ts';
import { distance, type Point } from '../hex/plane.ts';
import { TILE_SIZE, type Tile } from '../hex/tile.ts';
import { type Input, STILL } from '../protocol/input.ts';
import { walk } from '../terrain/movement.ts';
import type { Replica } from './replica.ts';

/** A correction further than this is a jump, and is shown as one. */
const JUMP_DISTANCE = 4 * TILE_SIZE;

interface Sent {
  input: Input;
  /** Infinity while the input waits in a batch. */
  sentAtMs: number;
  /** The player's predicted position after this input. */
  after: Point;
}

/** Runs the local player ahead of the server, with the server's own walking and digging. */
export class Prediction {
  /** Inputs that the server has not acknowledged, oldest first. */
  readonly pending: Sent[] = [];
  /** Where the player is as of the last input, and the one before. */
  readonly at: Point = { x: 0, y: 0 };
  readonly before: Point = { x: 0, y: 0 };
  /** The part of past corrections that has yet to be eased out on the screen. */
  readonly error: Point = { x: 0, y: 0 };
  /** How often the server ended an input elsewhere than predicted. */
  corrections = 0;
  private acked = 0;
  private confirmed: Point = { x: Infinity, y: Infinity };

  constructor(private readonly replica: Replica) {}

  apply(input: Input): void {
    const { replica, at } = this;
    const { me, catalog } = replica;
    const stats = statsOf(catalog, me);
    const crack = (tile: Tile, share: number): boolean => {
      replica.tiles.strike(tile, share, this.acked + this.pending.length);
      return replica.terrain.isOpen(tile);
    };
    const dug = me.hp > 0 ? walkThenDig(replica, at, stats, input, { crack }) : undefined;
    if (dug !== undefined) this.breakWith(stats, dug);
    this.pending.push({ input, sentAtMs: Infinity, after: { ...at } });
    this.show();
  }

  /** Call after each motion, while the replica's `me` is as the server sent it. True if the player has jumped. */
  reconcile(newlyAcked: number, onAck: (sentAtMs: number) => void): boolean {
    const { me } = this.replica;
    const done = this.pending.splice(0, newlyAcked);
    for (const { sentAtMs } of done) onAck(sentAtMs);
    this.acked += done.length;
    this.replica.tiles.settle(this.acked);
    this.replica.looseRock.settle(this.acked);
    const expected = done.at(-1)?.after ?? this.confirmed;
    this.confirmed = { x: me.x, y: me.y };
    const miss = distance(expected, me);
    if (miss > 0) this.replay(miss > JUMP_DISTANCE);
    this.show();
    return miss > JUMP_DISTANCE;
  }

  private breakWith(stats: Stats, { tile, split }: Dug): void {
    const { replica } = this;
    const input = this.acked + this.pending.length;
    for (const next of split) replica.tiles.strike(next, 1, input);
    replica.looseRock.predict(stats, [tile, ...split], input);
  }

  private replay(isJump: boolean): void {
    const { terrain, tiles, catalog, me } = this.replica;
    const walker = { ...this.confirmed };
    this.pending.forEach((sent, index) => {
      const isOpen = (tile: number): boolean => tiles.wasOpenAt(tile, this.acked + index);
      const floor = { catalog, terrain: { generator: terrain.generator, isOpen } };
      if (me.hp > 0 && sent.input.move !== STILL) walk(floor, walker, statsOf(catalog, me), sent.input.move);
      sent.after = { ...walker };
    });
    for (const axis of ['x', 'y'] as const) {
      const shift = walker[axis] - this.at[axis];
      this.error[axis] = isJump ? 0 : this.error[axis] - shift;
      this.before[axis] = isJump ? walker[axis] : this.before[axis] + shift;
      this.at[axis] = walker[axis];
    }
    if (!isJump) this.corrections++;
  }

  private show(): void {
    const { me } = this.replica;
    const last = this.pending.at(-1)?.input;
    Object.assign(me, this.at);
    if (last !== undefined && me.hp > 0) Object.assign(me, { facing: last.facing, use: last.use });
  }
}
