import type { z } from 'zod';
import type { poseCodec } from '../../game/player.ts';
import { HEADINGS } from '../../hex/plane.ts';
import { STEPS_PER_UNIT } from '../../terrain/movement.ts';
import type { Use } from '../input.ts';

/*
 * A motion is the message that ends each update of a client: where crewmates and enemies, the movers, have gone. A
 * schema would spend six bytes on each such change, and this spends about two.
 *
 * It is a list of whole numbers: the ticks and the acknowledged inputs since the last motion, and then a record for each
 * mover that changed, in the order of their slots. A record starts with `PARTS_LIMIT` times the number of slots that it
 * skips, plus its `Parts`. A mover's track, which both ends keep, knows the rest.
 */

/** What a record holds. `first` and `second` are a track's own, and may be added up. */
export const Parts = { first: 1, second: 2, gone: 4, whole: 7 } as const;
export const PARTS_LIMIT = 8;
/** A whole record names the mover's kind and id. An enemy's kind is one more than its index in the content. */
export const CREWMATE_KIND = 0;

/** Writes numbers in seven bits to a byte, the lowest first. */
export class MotionWriter {
  constructor(readonly bytes: number[] = []) {}

  whole(value: number): void {
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.bytes.push(128 + (rest % 128));
    this.bytes.push(rest);
  }

  signed(value: number): void {
    this.whole(value < 0 ? -2 * value - 1 : 2 * value);
  }
}

export class MotionReader {
  private at = 0;

  constructor(private readonly bytes: ArrayLike<number>) {}

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  whole(): number {
    const byte = this.bytes[this.at++];
    return byte >= 128 ? byte - 128 + 128 * this.whole() : byte;
  }

  signed(): number {
    const value = this.whole();
    return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
  }
}

/** What was last sent of one mover. */
export interface Track<Thing> {
  /** Catches up with the mover. Gives the parts that clients must be sent, or undefined if nothing has changed. */
  follow(thing: Thing): number | undefined;
  write(parts: number, to: MotionWriter, tick: number): void;
  read(parts: number, from: MotionReader, tick: number): void;
}

export type Pose = z.output<typeof poseCodec>;

const [STRIDE, LOOK] = [Parts.first, Parts.second];

/** A crewmate's track. A record with no stride repeats the last one, so a straight walk takes one byte. */
export class PoseTrack implements Track<Pose> {
  private x = 0;
  private y = 0;
  private strideX = 0;
  private strideY = 0;
  /** The facing and the use. */
  private look = 0;

  follow({ x, y, facing, use }: Pose): number | undefined {
    const strideX = (x * STEPS_PER_UNIT - this.x) | 0;
    const strideY = (y * STEPS_PER_UNIT - this.y) | 0;
    const look = facing + HEADINGS * use;
    if (strideX === 0 && strideY === 0 && look === this.look) return undefined;
    const parts = (strideX === this.strideX && strideY === this.strideY ? 0 : STRIDE) + (look === this.look ? 0 : LOOK);
    this.x += strideX;
    this.y += strideY;
    this.strideX = strideX;
    this.strideY = strideY;
    this.look = look;
    return parts;
  }

  write(parts: number, to: MotionWriter): void {
    if (parts & STRIDE) {
      to.signed(this.strideX);
      to.signed(this.strideY);
    }
    if (parts & LOOK) to.whole(this.look);
    if (parts !== Parts.whole) return;
    to.signed(this.x);
    to.signed(this.y);
  }

  read(parts: number, from: MotionReader): void {
    if (parts & STRIDE) {
      this.strideX = from.signed();
      this.strideY = from.signed();
    }
    if (parts & LOOK) this.look = from.whole();
    this.x = parts === Parts.whole ? from.signed() : this.x + this.strideX;
    this.y = parts === Parts.whole ? from.signed() : this.y + this.strideY;
  }

  copyTo(pose: Pose): void {
    pose.x = this.x / STEPS_PER_UNIT;
    pose.y = this.y / STEPS_PER_UNIT;
    pose.facing = this.look % HEADINGS;
    pose.use = Math.floor(this.look / HEADINGS) as Use;
  }
}
