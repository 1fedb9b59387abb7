import { z } from 'zod';
import { count, entryId, idIn, list, name } from '../../content/fields.ts';

export const FAMILIES = ['cutter', 'keeper', 'mason', 'gloamer'] as const;
export type Family = (typeof FAMILIES)[number];

/** All that a charm can change, each with what it means. */
export const CHARM_STATS = {
  maxHp: 'full health',
  tilesPerSecond: 'walking speed',
  reachTiles: 'how far they dig and build',
  digSpeed: 'multiplies digging speed, from 1',
  power: 'multiplies the damage of their blows, shots and cuts, from 1',
  shotPower: 'multiplies the damage of their shots, from 1',
  harm: 'multiplies the damage that they take, from 1 in the light',
  oreYield: 'multiplies the ore that they dig or cut, from 1',
  sightTiles: 'from how far lodes glint',
  pierceTiles: 'further tiles of plain rock that a dig breaks, in line',
  maxPieceTiles: 'the largest piece that they cut loose',
  lodeBonus: 'the share that each further lode adds to a cut',
  shardBlows: 'a cut throws shards along the six axes, each worth this many blows',
  cutHealing: 'health that a cut with ore gives the crew nearby',
  glowTiles: 'they, and all within this many tiles, are in the light while their lamp lasts',
  scorchBlows: 'blows a second that burning torches near them deal to enemies',
  relightTiles: 'their shots relight the torches that they pass within this many tiles of',
  hearthHealing: 'health a second for the crew near them, in the light',
  wallSconce: 'from 1, the walls that they build carry the flame',
  wallBurstBlows: 'their walls burst when broken, for this many blows',
  wallThornBlows: 'their walls strike back, for this many blows',
  machineSpeed: 'multiplies the speed of excavators near them, from 1',
  killLampSeconds: 'lamp time that a kill gives back',
  killHealing: 'health that a kill gives back',
  chainTiles: 'a cut with ore sets off the nearest other ore within this many tiles',
  flareBlows: 'a burning torch that they step on flares, for this many blows to the enemies round it',
  wallSlamBlows: 'a wall that they build slams down, for this many blows to the enemies beside it',
  killBurstBlows: 'what they slay bursts, for this many blows to the enemies beside it',
};
export type CharmStat = keyof typeof CHARM_STATS;

const effectSchema = z.strictObject({
  stat: z.enum(Object.keys(CHARM_STATS) as CharmStat[]).describe(
    `What it changes. ${Object.entries(CHARM_STATS)
      .map(([stat, meaning]) => `${stat}: ${meaning}`)
      .join('; ')}`,
  ),
  add: z.number().min(-1000).max(1000).describe('What it adds. A strengthened charm adds twice as much'),
  when: z
    .enum(['always', 'lit', 'dark'])
    .default('always')
    .describe('Whether it holds only in the light, or only in the dark'),
});

export const charmSchema = z.strictObject({
  id: entryId,
  name,
  family: z.enum(FAMILIES).describe("A cavern's glow tells which family its lantern mostly offers"),
  text: z
    .string()
    .min(1)
    .max(120)
    .describe(
      "What it does, as players read it. The name of an effect's stat in braces, such as {power}, shows that effect's size",
    ),
  effects: list(effectSchema, 1, { keyedBy: 'stat' }).describe("What it does to its wearer's stats"),
});
export type Charm = z.infer<typeof charmSchema>;

const powerSchema = charmSchema.pick({ name: true, text: true, effects: true });
export type Power = z.infer<typeof powerSchema>;

export const charmBalanceSchema = z.strictObject({
  setSize: z.int().min(1).max(8).describe('How many worn charms of one family give its power'),
  powers: z
    .strictObject({
      cutter: powerSchema.describe("The cutter's power"),
      keeper: powerSchema.describe("The keeper's power"),
      mason: powerSchema.describe("The mason's power"),
      gloamer: powerSchema.describe("The gloamer's power"),
    })
    .describe('What a set of each family adds'),
  worn: z.int().min(1).max(8).describe('How many charms a player wears'),
  offered: z.int().min(1).max(4).describe('How many charms a stand offers, of which a player takes one'),
  strengthening: list(
    z.strictObject({ item: idIn('items').describe('The item'), count: count.describe('How many of it') }),
    1,
    {
      keyedBy: 'item',
    },
  ).describe('Any one of these strengthens a charm'),
});
