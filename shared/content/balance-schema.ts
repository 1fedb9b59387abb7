import { z } from 'zod';
import { charmBalanceSchema } from '../features/charms/content.ts';
import { companionBalanceSchema } from '../features/companions/content.ts';
import { craftingSchema } from '../features/crafting/content.ts';
import { cuttingSchema } from '../features/cutting/content.ts';
import { directorSchema, spawningSchema } from '../features/enemies/content.ts';
import { standBalanceSchema } from '../features/lanterns/content.ts';
import { ritualSchema } from '../features/ritual/content.ts';
import { twistBalanceSchema } from '../features/twists/content.ts';
import { wickSchema } from '../features/wick/content.ts';
import { chance, count, factor, health, id, seconds, tiles } from './fields.ts';

const playerSchema = z.strictObject({
  hp: health.describe('Full health'),
  tilesPerSecond: z.number().min(1).max(6).describe('Walking speed'),
  roadSpeed: z.number().min(1).max(1.5).describe('Multiplies walking speed on a road'),
  reachTiles: tiles.describe('How far away a player can dig and build'),
  swingTiles: tiles.describe('How far a swing reaches'),
  swingSeconds: seconds.describe('The time between swings'),
  handSpeed: z.number().min(0.1).max(100).describe("The speed of bare hands, as a pick's speed"),
  handDamage: health.describe('What a swing without a pick takes from an enemy'),
  overreachWear: factor.describe("Multiplies the wear from a material one tier above a pick's maxTier"),
  overreachTime: factor.default(1).describe('Multiplies the time to dig such a material'),
  mealSeconds: seconds.default(1).describe('How long eating takes'),
  mealWaitSeconds: seconds.default(8).describe('From the end of one meal to the next'),
  graceSeconds: seconds.describe('No second hit lands this soon after a first'),
  shelterSeconds: seconds.describe('No hit lands this soon after a respawn or a revival'),
  downSeconds: seconds.describe('How long a player who is down can be revived'),
  downAloneSeconds: seconds.describe('How long a player is down with nobody to revive them'),
  reviveSeconds: seconds.describe('How long reviving a crewmate takes'),
  reviveHealth: chance.describe('The share of full health that a revived player has'),
  recallSeconds: seconds.describe('How long the recall to camp takes'),
  restHealPerSecond: count.describe('Health regained at camp, in a lit cavern or beside a spring'),
});

const worldSchema = z.strictObject({
  regrowSeconds: seconds.describe('How soon a tree or a boulder comes back'),
  lives: count.describe("The crew's falls that bring a collapse. A newly lit lantern restores them"),
  collapseNear: chance.describe("The share of tunnel that a collapse fills in the camp's column"),
  collapseFar: chance.describe('The share of tunnel that a collapse fills far to either side'),
  collapseRangeColumns: count.describe('How far from the camp collapseFar takes over'),
  rootedWallHealPerSecond: count.describe('How fast a rooted wall mends'),
  wallRepairSeconds: seconds.default(5).describe('How long the repair of a nearly broken wall takes'),
  gasSeconds: seconds.describe('How long gas from a pocket lingers'),
  gasDamagePerSecond: health.describe('What gas takes from a player in it'),
  ambushSize: z.int().min(1).max(20).describe('The most enemies that an ambush wakes'),
});

const MAX_DIFFICULTIES = 16;

const difficulty = z.strictObject({
  pressure: factor.describe('Multiplies the number of enemies. At 0 there are none'),
  damage: factor.describe('Multiplies the damage that players take'),
  drain: factor.default(1).describe("Multiplies what enemies and downs take from a stand's flame"),
});
export type Difficulty = z.infer<typeof difficulty>;

export const balanceSchema = z.strictObject({
  player: playerSchema.describe('What a player can do'),
  world: worldSchema.describe('Regrowth, collapses and hazards'),
  cutting: cuttingSchema.describe('Cutting rock loose'),
  wick: wickSchema.describe('The chain of torches, its light and the dark'),
  crafting: craftingSchema.describe("The crew's picks"),
  charms: charmBalanceSchema.describe('Drafting, wearing and strengthening charms'),
  companions: companionBalanceSchema.describe('The clockwork diggers that a crew can call'),
  twists: twistBalanceSchema.describe("The bands' twists"),
  ritual: ritualSchema.describe('The ritual, which refills tunnels and adds exotic ores'),
  spawning: spawningSchema.describe('Where enemies appear, and how many'),
  stands: standBalanceSchema.describe("A kindled lantern's flame, and the stars that it earns"),
  director: directorSchema.describe('The cycle of calm, build-up, warning and wave'),
  difficulty: z
    .object({
      peaceful: difficulty.describe('The setting for a crew that only wants to dig'),
      gentle: difficulty.describe('The whole game, for slower hands'),
      normal: difficulty.describe('The default setting'),
      hard: difficulty.describe('The hardest setting'),
    })
    .catchall(difficulty.describe('A further difficulty, under the id that an owner picks it by'))
    .refine((all) => Object.keys(all).length <= MAX_DIFFICULTIES, `at most ${MAX_DIFFICULTIES} difficulties`)
    .refine(
      (all) => Object.keys(all).every((key) => id.safeParse(key).success),
      "a difficulty's id is up to 32 lower-case letters, digits or _",
    )
    .describe("What a world's difficulty changes. A mod can add to these"),
});

export type Balance = z.infer<typeof balanceSchema>;
