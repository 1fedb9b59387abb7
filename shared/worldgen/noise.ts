import { lerp } from '../hex/plane.ts';
import { roll } from './random.ts';

/** Smooth value noise from 0 to 1, with features about one unit across. */
export function noise(seed: number, salt: number, x: number, y: number): number {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const ease = (share: number): number => share * share * (3 - 2 * share);
  const at = (dx: number, dy: number): number => roll(seed, salt, ((left + dx) << 16) ^ ((top + dy) & 0xffff));
  const across = ease(x - left);
  return lerp(lerp(at(0, 0), at(1, 0), across), lerp(at(0, 1), at(1, 1), across), ease(y - top));
}
