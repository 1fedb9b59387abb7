import { z } from 'zod';
import { chance, cost, count, health, row, seconds } from './fields.ts';

const factor = z.number().min(0).max(100);
const tiles = z.number().min(0.5).max(20);
const difficulty = z.strictObject({ pressure: factor, damage: factor });

export const balanceSchema = z.strictObject({
  player: z.strictObject({
    hp: health,
    tilesPerSecond: z.number().min(1).max(6),
    roadSpeed: z.number().min(1).max(1.5),
    reachTiles: tiles,
    swingTiles: tiles,
    swingSeconds: seconds,
    handSpeed: z.number().min(0.1).max(100),
    handDamage: health,
    overreachWear: factor,
    graceSeconds: seconds.describe('No second hit lands this soon after a first'),
    shelterSeconds: seconds.describe('No hit lands this soon after a respawn or a revival'),
    downSeconds: seconds,
    downAloneSeconds: seconds,
    reviveSeconds: seconds,
    reviveHealth: chance,
    recallSeconds: seconds,
    restHealPerSecond: count.describe('At camp, in a lit hub or beside a spring'),
  }),
  world: z.strictObject({
    regrowSeconds: seconds,
    lives: count,
    collapseNear: chance,
    collapseFar: chance,
    collapseRangeColumns: count,
    rootedWallHealPerSecond: count,
    gasSeconds: seconds,
    gasDamagePerSecond: health,
    ambushSize: z.int().min(1).max(20),
  }),
  ritual: z.strictObject({ offering: cost, voteSeconds: seconds, restoredShare: chance }),
  spawning: z.strictObject({
    daylightRows: row.describe('No enemy appears or walks above this row'),
    minTiles: tiles.describe('No enemy appears nearer than this to any player'),
    capPerPlayer: z.int().min(1).max(100),
    capPerWorld: z.int().min(1).max(500),
    standCrewGrowth: factor.describe("The share of a stand's wave that each further player adds"),
    standSmother: count.describe('A stand stalls while this many of its enemies live, for each player'),
  }),
  director: z.strictObject({
    restSeconds: seconds,
    buildSeconds: seconds.describe('For one silent, unhurt player just below daylight'),
    warningSeconds: seconds,
    peakSeconds: seconds,
    restPressure: factor,
    buildPressure: factor,
    peakPressure: factor,
    depthGain: factor.describe('Added at the bottom of the world'),
    crewGain: factor.describe('Added by each further player'),
    noiseSeconds: factor.describe('How much nearer each dug tile brings the wave'),
    waveSize: factor.describe('Enemies for each player as a wave lands'),
  }),
  difficulty: z.strictObject({ peaceful: difficulty, normal: difficulty, hard: difficulty }),
});

export type Balance = z.infer<typeof balanceSchema>;
