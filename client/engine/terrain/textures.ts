import { DataTexture, LinearFilter, RepeatWrapping } from 'three';
import { TEXTURES } from '../../../shared/content/textures.ts';
import { lerp } from '../../../shared/hex/plane.ts';
import { roll } from '../../../shared/worldgen/random.ts';

const SIZE = 128;

/** Noise that repeats every `across` by `down` cells over the unit square. */
function tiledNoise(salt: number, across: number, down = across): (u: number, v: number) => number {
  const lattice = Float32Array.from({ length: across * down }, (_, index) => roll(7, salt, index));
  const at = (x: number, y: number): number => lattice[(y % down) * across + (x % across)];
  return (u, v) => {
    const x = Math.floor(u * across);
    const y = Math.floor(v * down);
    return lerp(
      lerp(at(x, y), at(x + 1, y), u * across - x),
      lerp(at(x, y + 1), at(x + 1, y + 1), u * across - x),
      v * down - y,
    );
  };
}

/** Stones that repeat: each has a tone of its own, and they darken toward the joints between them. */
function stones(salt: number, across: number, down: number, jointWidth: number): (u: number, v: number) => number {
  const seeds = Float32Array.from({ length: across * down * 3 }, (_, index) => roll(7, salt, index));
  return (u, v) => {
    let [nearest, second, tone] = [9, 9, 0];
    for (let y = Math.floor(v * down) - 1; y <= v * down + 1; y++) {
      for (let x = Math.floor(u * across) - 1; x <= u * across + 1; x++) {
        const at = (((y + down) % down) * across + ((x + across) % across)) * 3;
        const gap = Math.sqrt(
          (x + 0.15 + 0.7 * seeds[at] - u * across) ** 2 + (y + 0.15 + 0.7 * seeds[at + 1] - v * down) ** 2,
        );
        second = Math.min(second, Math.max(nearest, gap));
        if (gap < nearest) [nearest, tone] = [gap, seeds[at + 2]];
      }
    }
    return lerp(0.1, 0.45 + 0.3 * tone, Math.min(1, (second - nearest) / jointWidth));
  };
}

type Painter = (u: number, v: number) => number;
const blend =
  (a: Painter, b: Painter, share: number): Painter =>
  (u, v) =>
    lerp(a(u, v), b(u, v), share);
const stepped =
  (paint: Painter, steps: number): Painter =>
  (u, v) =>
    Math.round(paint(u, v) * steps) / steps;

/** Each texture is a colour and a grey pattern around one half. */
export const TEXTURE_LOOKS: Record<(typeof TEXTURES)[number], [colour: number, pattern: () => Painter]> = {
  grass: [0x74a34e, () => blend(tiledNoise(1, 48, 14), tiledNoise(2, 6), 0.5)],
  moss: [0x4a8646, () => blend(stepped(tiledNoise(3, 14), 3), tiledNoise(4, 32), 0.55)],
  cobble: [0xbfae90, () => stones(5, 9, 9, 0.22)],
  gravel: [0x94856f, () => stones(6, 20, 20, 0.45)],
  soil: [0x8a6440, () => blend(stepped(tiledNoise(7, 16), 3), tiledNoise(8, 50), 0.45)],
  clay: [0xb47a4e, () => blend(stones(9, 4, 7, 0.07), stepped(tiledNoise(10, 8, 18), 3), 0.5)],
  stone: [0x8d9094, () => blend(stones(11, 6, 6, 0.1), tiledNoise(12, 28), 0.3)],
  slate: [0x5b6e88, () => stones(13, 4, 5, 0.06)],
  granite: [0xb08a82, () => stepped(tiledNoise(14, 52), 2)],
  basalt: [0x50535c, () => stones(15, 12, 4, 0.16)],
  obsidian: [0x6a52a0, () => stepped(stones(16, 5, 5, 0.9), 9)],
  embers: [
    0x6c5c4c,
    () =>
      (
        (paint) => (u: number, v: number) =>
          1.05 - paint(u, v) * 1.2
      )(stones(17, 7, 7, 0.16)),
  ],
};

function textureOf(bytes: Uint8Array, size: number): DataTexture {
  const texture = new DataTexture(bytes, size, size);
  return Object.assign(texture, {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearFilter,
    needsUpdate: true,
  });
}

/** The twelve patterns, four to a texture, so that any blend of them takes three samples. */
export function paintPatterns(): DataTexture[] {
  return [0, 4, 8].map((first) => {
    const bytes = new Uint8Array(SIZE * SIZE * 4);
    TEXTURES.slice(first, first + 4).forEach((name, channel) => {
      const paint = TEXTURE_LOOKS[name][1]();
      for (let at = 0; at < SIZE * SIZE; at++)
        bytes[at * 4 + channel] =
          255 * Math.min(1, Math.max(0, paint((at % SIZE) / SIZE, Math.floor(at / SIZE) / SIZE)));
    });
    return textureOf(bytes, SIZE);
  });
}
