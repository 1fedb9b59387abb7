/** Integer mixing only, so that every JavaScript engine gives the same world. */
function mix(value: number): number {
  let h = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  h = Math.imul(h ^ (h >>> 15), 0x735a2d97);
  return h ^ (h >>> 15);
}

const GOLDEN = 0x9e3779b9;

/** The part of a hash that many rolls for one purpose share. */
export function keyFor(seed: number, salt: number): number {
  return mix(mix(seed + GOLDEN) + salt);
}

/** `roll`, for a key from `keyFor`. */
export function rollWith(key: number, value: number): number {
  return (mix(key ^ value) >>> 0) / 0x1_0000_0000;
}

/** 32 well-mixed bits. Give each purpose its own `salt`, so that its rolls are independent of the others'. */
export function hash(seed: number, salt: number, value: number): number {
  return mix(keyFor(seed, salt) ^ value) >>> 0;
}

/** `hash` as a number in [0, 1). */
export function roll(seed: number, salt: number, value: number): number {
  return rollWith(keyFor(seed, salt), value);
}

/** The index that a roll in [0, 1) lands on, when each entry takes a slice as wide as its weight. */
export function pickWeighted<T>(entries: readonly T[], weightOf: (entry: T) => number, rolled: number): number {
  let left = rolled * entries.reduce((sum, entry) => sum + weightOf(entry), 0);
  for (let index = 0; index < entries.length - 1; index++) {
    left -= weightOf(entries[index]);
    if (left < 0) return index;
  }
  return entries.length - 1;
}

/** A stream of rolls whose whole state is one integer, so that it can be saved. */
export class Random {
  constructor(public state: number) {}

  uint32(): number {
    this.state = (this.state + GOLDEN) >>> 0;
    return mix(this.state) >>> 0;
  }

  /** In [0, 1). */
  next(): number {
    return this.uint32() / 0x1_0000_0000;
  }

  /** An integer from `min` to `max`, both included. */
  between(min: number, max: number): number {
    return min + Math.floor(this.next() * (max - min + 1));
  }

  pick<T extends { weight: number }>(entries: readonly T[]): T {
    return entries[pickWeighted(entries, (entry) => entry.weight, this.next())];
  }
}
