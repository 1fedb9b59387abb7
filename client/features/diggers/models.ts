import { type Model, pair, rimmed } from '../../engine/models/model.ts';
import { around, BRASS, flame, IRON, QUARTER, SHADE, WHITE } from '../../engine/models/model-kit.ts';
import { glowing, hinged, limb, lump, own, plain } from '../../engine/models/sculpting.ts';

const [SKIN, LEATHER] = [0xf2c29a, 0x5b3d28];
const ARM = { x: 0, y: 16, act: -1.9 };

export const DIGGER: Model = [
  ...pair({
    solid: 'box',
    colour: LEATHER,
    at: [0.5, 4, 3.4],
    size: [6, 8, 4.6],
    hinge: { x: 0, y: 8, stride: 0.8 },
  }),
  { solid: 'taper', colour: WHITE, tinted: true, at: [0, 13, 0], size: [13, 12, 15] },
  { solid: 'box', colour: SHADE, tinted: true, at: [-7.5, 14, 0], size: [6, 10, 10] },
  { solid: 'ball', colour: SKIN, at: [1, 23, 0], size: 13 },
  { solid: 'ball', colour: 0xe89a78, at: [7.6, 22, 0], size: 3.6 },
  ...pair({ solid: 'box', colour: 0x20161a, at: [6.6, 24, 2.7], size: [1.4, 2.4, 1.6] }),
  { solid: 'orb', colour: WHITE, tinted: true, at: [-1, 28.5, 0], size: [13.5, 9, 14] },
  { solid: 'drum', colour: SHADE, tinted: true, at: [-1, 26.6, 0], size: [15, 1.4, 15.5] },
  { solid: 'ball', colour: 0xfff6d0, glows: true, at: [6, 29.5, 0], size: 4.4 },
  {
    solid: 'box',
    colour: SHADE,
    tinted: true,
    at: [0, 13, -8.4],
    size: [4, 8, 3.6],
    hinge: { x: 0, y: 16, stride: 0.7 },
  },
  { solid: 'box', colour: SHADE, tinted: true, at: [2, 18, 8.4], size: [4, 8, 3.6], turn: [0, 0, -0.6], hinge: ARM },
  { solid: 'ball', colour: SKIN, at: [4.5, 22, 8.4], size: 5, hinge: ARM },
];

export const OWN_DIGGER = rimmed(DIGGER);

const [COPPER, STEEL] = [plain(0xc8783c), plain(0x8e98a8)];
const LENS = glowing(plain(0xd8fcff));
const CLOCKWORK_ARM = hinged(ARM, limb('box', plain(IRON), [0, 16, 8.4], [4.5, 22, 8.4], 3));
const windingKey = (x: number, y: number): Model =>
  [
    limb('box', plain(BRASS), [x, y, 0], [x - 7, y, 0], 2),
    ...pair(lump('drum', plain(BRASS), [x - 8, y, 3.6], [7, 1.6, 7], [0, 0, QUARTER])),
  ].map((part) => ({ ...part, flaps: true, hinge: { x: 0, y, stride: 1.2 } }));

/** Companions are clockwork, with no face and no helmet: a candle on a wheel, an owl and a mole. */
export const COMPANIONS: Model[] = [
  [
    lump('drum', plain(IRON), [0, 6, 0], [12, 5, 12], [QUARTER, 0, 0]),
    lump('drum', plain(BRASS), [0, 12, 0], [21, 2.5, 21]),
    lump('drum', own(), [0, 21, 0], [13, 16, 13]),
    ...pair(lump('gem', LENS, [6.4, 23, 2.8], [3, 6, 4])),
    ...flame(30, 8),
    ...windingKey(-6, 19),
    ...CLOCKWORK_ARM,
  ],
  [
    lump('ball', own(), [0, 19, 0], [17, 21, 17]),
    ...pair(lump('drum', plain(BRASS), [7, 24, 4], [8.5, 3, 8.5], [0, 0, 1.1])),
    ...pair(lump('gem', LENS, [8.6, 25, 4], 5)),
    ...pair(limb('spike', STEEL, [0, 26, 4], [-1, 37, 8], 5)),
    ...pair({
      ...limb('gem', COPPER, [0, 21, 6], [-3, 14, 21], 10, 3),
      flaps: true,
      hinge: { x: 0, y: 21, stride: 0.5 },
    }),
    ...windingKey(-7, 19),
  ],
  [
    ...pair(lump('box', plain(IRON), [0, 3.5, 7], [20, 7, 5])),
    lump('orb', own(), [-1, 13, 0], [20, 16, 16]),
    limb('cone', STEEL, [7, 11, 0], [21, 10, 0], 10),
    limb('box', COPPER, [0, 18, 0], [1, 30, 0], 2.4),
    lump('ball', LENS, [2, 31, 0], 7),
    ...around(4, (x, z) => lump('gem', plain(BRASS), [x * 6 - 1, 19, z * 5], 3)),
    ...windingKey(-9, 13),
  ],
];

const DOZE = glowing(plain(0xdce8ff));

/** A letter Z that lies flat, to be read from above. */
export const SNORE: Model = [
  ...pair(lump('box', DOZE, [0, 0, 0.45], [1, 0.05, 0.22])),
  limb('box', DOZE, [0.4, 0, -0.45], [-0.4, 0, 0.45], 0.22, 0.05),
];

/** It points down at the player's own digger. */
export const POINTER: Model = rimmed([limb('spike', glowing(own()), [0, 0, -9], [0, 0, 0], 13, 1)]);

export const PICK: Model = [
  { solid: 'box', colour: 0x9a6a3a, at: [3.5, 28, 8.4], size: [2.2, 20, 2.2], turn: [0, 0, 0.15], hinge: ARM },
  {
    solid: 'spike',
    colour: WHITE,
    tinted: true,
    at: [8, 36.5, 8.4],
    size: [4.6, 13, 4.6],
    turn: [0, 0, -QUARTER - 0.15],
    hinge: ARM,
  },
  {
    solid: 'spike',
    colour: WHITE,
    tinted: true,
    at: [-2.5, 35.5, 8.4],
    size: [4.6, 10, 4.6],
    turn: [0, 0, QUARTER + 0.45],
    hinge: ARM,
  },
];
