import { lerp } from '../hex/plane.ts';
import { keyFor, rollWith } from './random.ts';

const ease = (share: number): number => share * share * (3 - 2 * share);

/** Smooth value noise from 0 to 1, with features about one unit across. */
export class Noise {
  private readonly key: number;
  /** The square last sampled and the values at its corners, since the next sample is mostly in it too. */
  private square = Number.NaN;
  private readonly corners = new Float64Array(4);

  constructor(seed: number, salt: number) {
    this.key = keyFor(seed, salt);
  }

  at(x: number, y: number): number {
    const { corners } = this;
    const left = Math.floor(x);
    const top = Math.floor(y);
    if (this.square !== left * 0x10000 + top) this.enter(left, top);
    const across = ease(x - left);
    return lerp(lerp(corners[0], corners[1], across), lerp(corners[2], corners[3], across), ease(y - top));
  }

  private enter(left: number, top: number): void {
    this.square = left * 0x10000 + top;
    for (let corner = 0; corner < 4; corner++)
      this.corners[corner] = rollWith(this.key, ((left + (corner & 1)) << 16) ^ ((top + (corner >> 1)) & 0xffff));
  }
}
