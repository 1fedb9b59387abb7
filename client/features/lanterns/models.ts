import type { Family } from '../../../shared/features/charms/content.ts';
import { type Model, type Part, pair, type Triple } from '../../engine/models/model.ts';
import { around, BRASS, IRON, QUARTER, SHADE, WHITE } from '../../engine/models/model-kit.ts';
import { bentLimb, glowing, hinged, limb, lump, own, plain } from '../../engine/models/sculpting.ts';

const STONE = plain(0x777c8c);
const SHINE = glowing(own());
const BLACK_GLASS = plain(0x4a3a70);

/**
 * Repeats parts `count` times round the upright axis. `make` is given a function from a radius and a height to a place.
 */
function turned(count: number, make: (at: (radius: number, y: number) => Triple) => Part[], first = 0.5): Part[] {
  return Array.from({ length: count }, (_, index) => ((index + first) * 2 * Math.PI) / count).flatMap((angle) =>
    make((radius, y) => [Math.cos(angle) * radius, y, Math.sin(angle) * radius]),
  );
}

/** Where the fire of a lantern starts, above the floor. It clears a ring of walls. */
export const BOWL_HEIGHT = 46;

/** The cage has no roof, which would hide the fire from above. Its embers take the figure's colour. */
export const LANTERN: Model = [
  lump('drum', plain(0x555868), [0, 2, 0], [50, 5, 50]),
  lump('taper', STONE, [0, 9, 0], [36, 10, 36]),
  lump('taper', STONE, [0, 25, 0], [22, 24, 22]),
  limb('taper', plain(BRASS), [0, 45, 0], [0, 35, 0], 50),
  lump('drum', plain(0x2a2226), [0, 45, 0], [42, 1.5, 42]),
  ...around(6, (x, z) => lump('gem', SHINE, [x * 11, 47, z * 11], 8)),
  ...turned(4, (at) => bentLimb(plain(IRON), [at(21, 44), at(31, 72), at(27, 104), at(8, 130)], 4.4, 3)),
  ...turned(4, (at) => [
    lump('gem', plain(BRASS), at(31, 72), 8),
    limb('spike', plain(BRASS), at(26, 102), at(37, 116), 5),
  ]),
  lump('cone', plain(BRASS), [0, 135, 0], [24, 14, 24]),
  lump('ring', plain(BRASS), [0, 150, 0], [15, 19, 30]),
];

const tongue = (
  paint: Pick<Part, 'colour'>,
  x: number,
  z: number,
  width: number,
  height: number,
  sway: number,
): Part => ({
  ...limb('cone', glowing(paint), [x * 0.6, width * 0.45, z], [x * 1.3, height, z], width),
  hinge: { x: 0, y: 0, stride: sway },
});

/** A fire 80 high in the figure's colour, with a white heart. */
export const FIRE: Model = [
  lump('orb', SHINE, [0, 15, 0], [35, 32, 30]),
  tongue(own(), 0, 0, 33, 84, 0.09),
  tongue(own(0xe0d0c0), -13, -2, 17, 56, -0.16),
  tongue(own(0xe0d0c0), 13, -2, 17, 62, 0.2),
  lump('ball', glowing(plain(0xffe9a0)), [0, 20, 11], [21, 22, 16]),
  ...hinged({ x: 0, y: 14, stride: -0.14 }, limb('cone', glowing(plain(0xffe9a0)), [0, 22, 11], [0, 62, 9], 19)),
  lump('gem', glowing(plain(WHITE)), [0, 26, 18], [11, 24, 8]),
];

/** Black claws on a dais, with glowing roots that run out over the floor. */
export const HEART_CRADLE: Model = [
  lump('drum', plain(0x2e2644), [0, 1, 0], [104, 3, 104]),
  lump('ring', SHINE, [0, 3, 0], [84, 84, 20], [QUARTER, 0, 0]),
  lump('taper', BLACK_GLASS, [0, 10, 0], [42, 18, 42]),
  lump('drum', SHINE, [0, 19, 0], [22, 2, 22]),
  ...[
    [22, 0, -8, 1],
    [18, 0, -26, 0.62],
  ].flatMap(([x, , z, reach]) =>
    [-1, 1].flatMap((side) =>
      bentLimb(
        plain(0x7a68b0),
        [
          [side * x, 4, z],
          [side * 66 * reach, 34, z * 1.4],
          [side * 92 * reach, 104, z * 1.7],
          [side * 84 * reach, 176, z * 1.9],
          [side * 52 * reach, 236, z * 2],
        ],
        15,
        0,
      ),
    ),
  ),
  ...turned(8, (at) => [limb('gem', SHINE, at(40, 0), at(56, 30), 9)]),
  ...Array.from({ length: 9 }, (_, root) =>
    bentLimb(
      glowing(own(0x787878)),
      [48, 84, 122, 156, 196].map((far, bend): Triple => {
        const angle = root * 0.7 + 0.13 * Math.sin(root * 3 + bend * 2.2);
        return [Math.cos(angle) * far, -1, Math.sin(angle) * far];
      }),
      5.5,
      0,
    ),
  ).flat(),
];

/** A cut crystal in the shape of a heart, 100 across. It lies along x with its point ahead, to be tipped toward the eye. */
export const HEART: Model = [
  ...pair(lump('orb', SHINE, [-18, 0, 22], [54, 34, 54])),
  limb('cone', SHINE, [-6, 0, 0], [56, 0, 0], 92, 38),
  ...pair(limb('gem', glowing(own(SHADE)), [-18, 12, 40], [46, 6, 2], 12)),
  lump('gem', glowing(plain(0xffe9f4)), [0, 16, 0], [44, 18, 30]),
  lump('gem', glowing(plain(WHITE)), [-26, 16, 26], [12, 6, 16]),
];

/** A boulder of a fallen heap, and the burning coal at the heap's middle. */
export const RUBBLE: Model = [
  lump('ball', own(), [0, 5, 0], [24, 20, 22], [0.4, 0, 0.3]),
  lump('ball', own(SHADE), [11, 1, 7], 12),
  lump('gem', glowing(plain(0xffb347)), [-8, 8, 8], 7),
];
export const HOT_COAL: Model = [
  lump('ball', plain(0x2c2830), [0, 12, 0], [28, 30, 28], [0.3, 0, 0.5]),
  ...turned(5, (at) => [limb('gem', glowing(plain(0xffb347)), at(5, 14), at(17, 34), 10)]),
  limb('gem', glowing(plain(0xffe9a0)), [0, 18, 0], [0, 50, 0], 13),
];

const sign = (solid: Part['solid'], size: Part['size']): Part => lump(solid, SHINE, [0, 0, 0], size);

/** Each family's sign, as it floats over a dark cavern. */
export const FAMILY_SIGNS: Record<Family, Model> = {
  cutter: [sign('spike', [24, 30, 6])],
  keeper: [sign('orb', 19)],
  mason: [sign('box', [17, 24, 3])],
  gloamer: [sign('gem', [9, 38, 6]), sign('gem', [28, 12, 6])],
};
