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

const BEHAVIOURS = ['swarmer', 'charger', 'spitter', 'breaker', 'guardian'] as const;
const FIGURES = ['beetle', 'ram', 'toadstool', 'grub', 'golem'] as const;

export type EnemyFigure = (typeof FIGURES)[number];

const USUAL_FIGURES: Record<(typeof BEHAVIOURS)[number], EnemyFigure> = {
  swarmer: 'beetle',
  charger: 'ram',
  spitter: 'toadstool',
  breaker: 'grub',
  guardian: 'golem',
};

export const enemySchema = z.strictObject({
  id: entryId,
  name,
  behaviour: z.enum(BEHAVIOURS).describe('How it moves and attacks'),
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
  capPerPlayer: z.int().min(1).max(100).describe('Only stands add enemies while this many live for each player'),
  capPerWorld: z.int().min(1).max(500).describe('The most enemies alive in one world'),
  standCrewGrowth: factor.describe("The share of a stand's wave that each further player adds"),
  standSmother: count.describe('A stand stalls while this many of its enemies live, for each player'),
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
  waveSize: factor.describe('Enemies for each player as a wave lands'),
});
