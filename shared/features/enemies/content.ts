import { z } from 'zod';
import {
  chance,
  colour,
  count,
  entryId,
  factor,
  health,
  idIn,
  list,
  name,
  row,
  rows,
  seconds,
  tiles,
  tilesPerSecond,
  weight,
} from '../../content/fields.ts';

const BEHAVIOURS = [
  'swarmer',
  'charger',
  'spitter',
  'lobber',
  'breaker',
  'bulwark',
  'bloater',
  'snuffer',
  'burrower',
  'borer',
  'guardian',
] as const;
const FIGURES = [
  'beetle',
  'spider',
  'centipede',
  'grub',
  'toad',
  'snail',
  'tortoise',
  'mole',
  'worm',
  'ram',
  'boar',
  'stag',
  'toadstool',
  'hydra',
  'puffer',
  'crystal',
  'hood',
  'bat',
  'drill',
  'moth',
  'golem',
] as const;

export type EnemyFigure = (typeof FIGURES)[number];

const USUAL_FIGURES: Record<(typeof BEHAVIOURS)[number], EnemyFigure> = {
  swarmer: 'beetle',
  charger: 'ram',
  spitter: 'toadstool',
  breaker: 'grub',
  lobber: 'snail',
  bulwark: 'tortoise',
  bloater: 'puffer',
  snuffer: 'hood',
  burrower: 'mole',
  borer: 'drill',
  guardian: 'golem',
};

const reach = z.number().min(0).max(16);

const attackSchema = z.strictObject({
  effect: z
    .enum(['strike', 'slam', 'burst', 'charge', 'shots', 'snuff', 'summon', 'raise'])
    .describe(
      'strike: a blow round its aim; slam: a blow round itself; burst: a slam that kills it; charge: a run down a lane; ' +
        'shots: missiles; snuff: puts out the torches round one; summon: calls enemies; raise: a ring of rock round its aim',
    ),
  damage: health.optional().describe("What it takes from a player. Without this, the kind's damage"),
  minTiles: reach.optional().describe('It is not used on a player who is nearer than this'),
  rangeTiles: reach.optional().describe("It is used from this far. Without this, the kind's range"),
  radiusTiles: reach.optional().describe('The radius of the ground that it covers. Without this, about one tile'),
  windupSeconds: seconds.optional().describe("How long it is signalled. Without this, the kind's time"),
  recoverSeconds: seconds.optional().describe("The rest after it. Without this, the kind's time"),
  count: z.int().min(1).max(16).optional().describe('How many shots it fires, or enemies it calls'),
  spread: chance.optional().describe('The share of a full turn that its shots fan out over'),
  lead: chance.optional().describe('How likely it is to be aimed at where a walking player will be'),
  chance: chance.optional().describe('How likely it is to be chosen, each time that it could be'),
  belowHealth: chance
    .optional()
    .describe("It is used only from this share of the enemy's health down, which makes a phase"),
  overWalls: z.boolean().optional().describe('Whether it passes over walls'),
  throughRock: z.boolean().optional().describe('Whether it passes through rock, and can be used while buried'),
  summons: idIn('enemies').optional().describe("The kind that it calls. Without this, those of a dark cavern's pool"),
});
export type AttackEntry = z.infer<typeof attackSchema>;

export const enemySchema = z.strictObject({
  id: entryId,
  name,
  behaviour: z.enum(BEHAVIOURS).describe('How it moves, and how it attacks unless it lists its attacks'),
  attacks: z
    .array(attackSchema)
    .min(1)
    .max(15)
    .optional()
    .describe('Its attacks, in the order in which it considers them'),
  hurtBy: z
    .enum(['anything', 'cuts', 'light', 'braziers'])
    .default('anything')
    .describe(
      "What alone hurts it: the cutting of its piece, blows in the wick's light, or blows while its stand's three braziers are lit",
    ),
  armour: chance
    .default(0)
    .describe('The share of a blow or a shot from the front that it stops, unless it is recovering'),
  crewToughness: factor
    .default(0)
    .describe('The share of its health that each further player in its fight adds, in effect'),
  figure: z.enum(FIGURES).optional().describe("Its model. Without one it has its behaviour's usual model"),
  hp: health.describe('The damage that kills it'),
  damage: health.describe('What its attack takes from a player, on normal'),
  wallDamage: health.describe('What its attack takes from a wall'),
  tilesPerSecond: tilesPerSecond.describe('Its walking speed'),
  attackTilesPerSecond: tilesPerSecond.default(8).describe('The speed of its charge or its spit'),
  rangeTiles: z.number().min(1).max(12).describe('From how far it attacks'),
  windupSeconds: seconds.describe('How long it signals an attack'),
  recoverSeconds: seconds.describe('How long it rests after an attack'),
  size: z.number().min(0.3).max(4).describe('The scale of its figure. A larger one is easier to hit'),
  colour: colour.describe('The tint of its figure'),
  drop: z
    .strictObject({
      item: idIn('items').describe('The item, of which it gives one'),
      chance: chance.describe('How likely that is, from 0 to 1'),
    })
    .optional()
    .describe('What killing it can give'),
});

export type EnemyKind = z.infer<typeof enemySchema>;

export function figureOf(kind: EnemyKind): EnemyFigure {
  return kind.figure ?? USUAL_FIGURES[kind.behaviour];
}

const spawnSchema = z.strictObject({ enemy: idIn('enemies').describe('The kind that spawns'), weight, ...rows });

const pool = z.strictObject({
  perMinute: z.number().min(0).max(600).describe('Enemies a minute for each player, at pressure 1'),
  enemies: list(spawnSchema, 0, { keyedBy: 'enemy' }).describe('What can spawn here'),
});

export const zonesSchema = z.strictObject({
  wilds: pool.describe("The crew's own tunnels"),
  spoke_dark: pool.describe('Dark galleries'),
  spoke_lit: pool.describe('Lit galleries'),
  hub_dark: pool.describe('Dark caverns. The waves of stands come from this pool too'),
  hub_lit: pool.describe('Lit caverns'),
});

export const spawningSchema = z.strictObject({
  daylightRows: row.describe('No enemy appears or walks above this row'),
  minTiles: tiles.describe('No enemy appears nearer than this to any player'),
  capPerPlayer: z.int().min(1).max(100).describe('Only packs add enemies while this many live for each player'),
  capPerWorld: z.int().min(1).max(500).describe('The most enemies alive in one world'),
  standCrewGrowth: factor.describe("The share of a stand's wave that each further player adds"),
  standSmother: count.describe(
    "A stand's first surge holds packs back while this many of its enemies live, for each player and one more",
  ),
  standClimax: factor.default(1).describe("How many times as thick a stand's last surge is as its first"),
  standMercy: chance.default(1).describe('The share of that which is left with the crew at half health'),
  standBreatherSeconds: seconds.default(6).describe('The calm between two surges'),
  standFeeding: factor.default(0).describe("How much of a lantern's flame the deaths of its whole wave give back"),
  lanternBlows: count
    .default(40)
    .describe('The blows of an enemy of size 1 that put out the lantern of one player alone'),
  smallSize: z
    .number()
    .min(0)
    .max(4)
    .default(1)
    .describe('A blow pushes back an enemy up to this size, and breaks its windup'),
});

export const directorSchema = z.strictObject({
  restSeconds: seconds.describe('The calm after a wave or a newly lit lantern'),
  buildSeconds: seconds.describe('The build-up to a wave, for one silent, unhurt player just below daylight'),
  warningSeconds: seconds.describe('From the warning to the wave'),
  peakSeconds: seconds.describe('How long a wave lasts'),
  restPressure: factor.describe("Multiplies the pools' rates during the calm"),
  buildPressure: factor.describe("Multiplies the pools' rates during the build-up and the warning"),
  peakPressure: factor.describe("Multiplies the pools' rates during a wave"),
  depthGain: factor.describe('The share of pressure and pace that is added at the bottom of the world'),
  crewGain: factor.describe('The share of pressure and pace that each further player adds'),
  noiseSeconds: factor.describe('How much nearer each dug tile brings the wave'),
  waveSize: factor.describe('A wave has this many enemies for each player, and as many again'),
  packSize: z.int().min(1).max(50).default(4).describe('About how many enemies come from one direction'),
  shallowShare: chance.default(1).describe('The share of a full wave that comes at the top of the rock'),
  fullWaveRow: count.default(100).describe('The row from which waves are full'),
});
