import type { Charm, CharmStat } from '../../../shared/features/charms/content.ts';
import { FAMILY_LOOKS } from '../../engine/art/families.ts';
import type { Shape } from '../../engine/art/shapes.ts';
import { type Model, pair } from '../../engine/models/model.ts';
import { around, BRASS, flame, IRON, QUARTER } from '../../engine/models/model-kit.ts';
import { glowing, hinged, limb, lump, own, plain } from '../../engine/models/sculpting.ts';

export interface CharmLook {
  icon: Shape;
  /** The model that is drawn on the wearer, in the family's colour. No two charms take the same place. */
  worn: Model;
}

const SHINE = glowing(own());
const PICK_ARM = { x: 0, y: 16, act: -1.9 };
const FLOATING = { x: 0, y: 16, stride: 0.08 };

/** A charm's look is chosen by the stat that it changes, so a mod's charm has one too. */
const LOOKS: Partial<Record<CharmStat, CharmLook>> = {
  // A second blade on the pick.
  pierceTiles: {
    icon: { d: 'M2 3l9 9-9 9 3-9zM12 3l10 9-10 9 3-9z' },
    worn: hinged(PICK_ARM, limb('spike', SHINE, [3, 30, 8.4], [17, 27, 8.4], 5)),
  },
  // A surveyor's flag.
  maxPieceTiles: {
    icon: { d: 'M12 2l9 5v10l-9 5-9-5V7zM9 9l6 6M15 9l-6 6', stroke: 2.2 },
    worn: [
      limb('box', plain(IRON), [-9, 16, 4], [-11, 44, 4], 1.4),
      limb('spike', SHINE, [-11, 40, 4], [-24, 39, 8], 8),
    ],
  },
  // A crest of shards.
  shardBlows: {
    icon: { d: 'M15 12h8M9 12H1M13.500 9.400l4-7M10.500 14.600l-4 7M10.500 9.400l-4-7M13.500 14.600l4 7', stroke: 2.6 },
    worn: [-5, -1, 3].map((x) => limb('spike', SHINE, [x, 30, 0], [x * 1.9 - 1, 40, 0], 3.6)),
  },
  // A scarf.
  cutHealing: {
    icon: { d: 'M2 9h11a3 3 0 1 0-3-3M2 13h17a3 3 0 1 0-3-3M2 17h10a2.500 2.500 0 1 1-2.500 2.500', stroke: 2 },
    worn: [
      lump('drum', SHINE, [0.5, 18.5, 0], [13, 2.6, 14]),
      ...hinged({ x: -5, y: 19, stride: 0.3 }, limb('box', SHINE, [-5, 19, -5], [-20, 21, -8], 4.4, 1.2)),
    ],
  },
  // A coal in the breast.
  glowTiles: {
    icon: { d: 'M12 22C-4 11 5-2 12 7c7-9 16 4 0 15z' },
    worn: [lump('gem', SHINE, [8, 13, 0], [7, 10, 10])],
  },
  // A burning iron in the free hand.
  scorchBlows: {
    icon: { d: 'M13 1c0 6 7 8 7 14a8 8 0 0 1-16 0c0-3 2-5 3-7l3 4c-1-5 1-9 3-11z' },
    worn: [
      limb('box', plain(IRON), [1, 10, -10], [9, 22, -12], 1.8),
      ...flame(21, 6).map((part) => ({ ...part, at: [9, part.at[1], -12] as typeof part.at, hinge: undefined })),
    ],
  },
  // Glowing stones on the belt.
  relightTiles: {
    icon: { d: 'M2 16a6 6 0 1 1 0 .1zM9 7l8-6-5 8zM14 11l9-8-7 11z' },
    worn: around(6, (x, z) => lump('ball', SHINE, [x * 8, 8, z * 9], 3.6)),
  },
  // A halo.
  hearthHealing: {
    icon: { d: 'M3 21V10l9-7 9 7v11zM12 10v8M8 14h8', stroke: 2.2 },
    worn: hinged(FLOATING, lump('ring', SHINE, [0, 39, 0], [21, 21, 30], [QUARTER, 0, 0])),
  },
  // A candle on the shoulder.
  wallSconce: {
    icon: { d: 'M2 2h3v20H2zM5 17h8v-3h-3v-3h10v3h-4v6H5zM15 1c4 4 4 8 0 8s-4-4 0-8z' },
    worn: [lump('drum', plain(BRASS), [-3, 22, -11], [7, 2, 7]), lump('gem', SHINE, [-3, 28, -11], [5.5, 11, 5.5])],
  },
  // A keg on the back.
  wallBurstBlows: {
    icon: { d: 'M2 15a8 8 0 1 1 0 .1zM14 7l3-3 3 3-3 3zM20 1h3v3h-3z' },
    worn: [
      lump('drum', plain(0x6e5030), [-13, 17, 0], [11, 14, 11], [QUARTER, 0, 0]),
      lump('drum', SHINE, [-13, 17, 0], [12, 3, 12], [QUARTER, 0, 0]),
    ],
  },
  // Spiked shoulders.
  wallThornBlows: {
    icon: { d: 'M2 15h20v7H2zM2 14L4 4l4 10zM9 14l3-13 3 13zM16 14l4-10 2 10z' },
    worn: [-4, 3].flatMap((x) => pair(limb('spike', SHINE, [x / 2, 17, 7], [x, 22, 18], 4))),
  },
  // A badge of office on the helmet.
  machineSpeed: {
    icon: { d: 'M6 12a6 6 0 1 1 0 .1zM12 2v4M12 18v4M2 12h4M18 12h4M5 5l2 2M17 17l2 2M19 5l-2 2M7 17l-2 2', stroke: 3 },
    worn: around(8, (x, z) => lump('box', SHINE, [x * 8.6 - 0.6, 27, z * 8.6], 3)),
  },
  // A sack of gold.
  oreYield: {
    icon: { d: 'M11 2a10 10 0 1 0 11 12A8 8 0 0 1 11 2zM18 2l3 4-3 4-3-4z' },
    worn: [lump('ball', own(), [-5, 7, 12], 9), lump('gem', glowing(plain(0xffd24a)), [-5, 12.5, 12], 6)],
  },
  // Goggles.
  sightTiles: {
    icon: { d: 'M2 13a5 5 0 1 1 0 .1zM12 13a5 5 0 1 1 0 .1zM7 13v.1M17 13v.1M3 4l9 4 9-4', stroke: 2.2 },
    worn: pair(lump('ball', SHINE, [7, 24, 3.6], 5.6)),
  },
  // A familiar.
  killLampSeconds: {
    icon: {
      d: 'M12 1c4 6 8 10 8 14a8 8 0 0 1-16 0c0-4 4-8 8-14zM8 13l1.500 5 1.500-5M13 13l1.500 5 1.500-5',
      stroke: 2,
    },
    worn: hinged(
      FLOATING,
      lump('ball', SHINE, [-12, 33, -14], 7),
      limb('spike', SHINE, [-13, 33, -14], [-23, 30, -14], 4),
    ),
  },
  // A cloak.
  power: {
    icon: { d: 'M12 1c6 3 9 12 10 21l-7-3 1-7-4-5-4 5 1 7-7 3C3 13 6 4 12 1z' },
    worn: [
      lump('taper', plain(0x2c2044), [-4, 10, 0], [17, 17, 21]),
      ...pair(limb('spike', SHINE, [-1, 29, 5], [-3, 38, 11], 3.4)),
    ],
  },
};

const PENDANT: Model = [lump('gem', SHINE, [7.5, 17, 0], 5)];

export function charmLook({ effects, family }: Charm): CharmLook {
  return effects.map(({ stat }) => LOOKS[stat]).find(Boolean) ?? { icon: FAMILY_LOOKS[family].shape, worn: PENDANT };
}
