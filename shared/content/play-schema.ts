import { z } from 'zod';
import { chance, colour, cost, count, health, id, list, name, row, seconds, tier, weight } from './fields.ts';

const tilesPerSecond = z.number().min(0.2).max(20);

export const toolSchema = z.strictObject({
  id,
  name,
  tier,
  maxTier: tier.describe('A material one tier above this costs extra wear'),
  speed: z.number().min(0.1).max(100),
  durability: count,
  damage: health,
  materials: list(id).describe('What it breaks; empty means everything'),
  repair: cost,
  colour,
});

export const itemSchema = z.strictObject({
  id,
  name,
  colour,
  use: z
    .discriminatedUnion('kind', [
      z.strictObject({ kind: z.literal('food'), heals: health }),
      z.strictObject({ kind: z.literal('torch') }),
      z.strictObject({ kind: z.literal('wall'), hp: health, repair: cost }),
      z.strictObject({ kind: z.literal('root') }),
      z.strictObject({
        kind: z.literal('excavator'),
        maxTier: tier,
        swathTiles: z.int().min(1).max(8),
        cycleSeconds: seconds,
        fuel: id,
        cyclesPerFuel: count,
        maxFuel: count,
      }),
      z.strictObject({
        kind: z.literal('ranged'),
        ammo: id,
        damage: health,
        reloadSeconds: seconds,
        tilesPerSecond,
        rangeTiles: z.number().min(1).max(16),
      }),
    ])
    .optional(),
});

export const recipeSchema = z.strictObject({
  id,
  makes: id.describe('An item or a tool'),
  count: count.default(1),
  cost,
  anywhere: z.boolean().default(false).describe('Otherwise only at camp or in a lit hub'),
});

export const enemySchema = z.strictObject({
  id,
  name,
  behaviour: z.enum(['swarmer', 'charger', 'spitter', 'breaker', 'guardian']),
  hp: health,
  damage: health,
  wallDamage: health,
  tilesPerSecond,
  attackTilesPerSecond: tilesPerSecond.default(8).describe('The speed of its charge or its spit'),
  rangeTiles: z.number().min(1).max(12),
  windupSeconds: seconds.describe('How long it signals an attack'),
  recoverSeconds: seconds,
  size: z.number().min(0.3).max(4),
  colour,
  drop: z.strictObject({ item: id, chance }).optional(),
});

const spawnEntries = list(z.strictObject({ enemy: id, weight, fromRow: row.default(0), toRow: row.default(1023) }));
const pool = z.strictObject({
  perMinute: z.number().min(0).max(600).describe('Enemies a minute for each player, at pressure 1'),
  enemies: spawnEntries,
});

export const zonesSchema = z.strictObject({
  wilds: pool,
  spoke_dark: pool,
  spoke_lit: pool,
  hub_dark: pool,
  hub_lit: pool,
});

const stand = { fuel: cost, standSeconds: seconds, waveSize: z.int().min(0).max(500) };

export const lanternsSchema = z.strictObject({
  byDepth: list(z.strictObject({ fromRow: row, ...stand, reward: cost }), 1),
  heart: z.strictObject({ ...stand, guardian: id }),
});

const loot = list(
  z.strictObject({ item: id, min: count, max: count, weight, fromRow: row.default(0), toRow: row.default(1023) }),
);

export const discoveriesSchema = z.strictObject({
  pockets: list(
    z.strictObject({
      id,
      name,
      effect: z.enum(['loot', 'spring', 'gas', 'ambush']),
      chance,
      fromRow: row.default(0),
      loot: loot.default([]),
    }),
  ),
  chestRolls: z.int().min(1).max(10),
  chestLoot: loot,
});

export type Tool = z.infer<typeof toolSchema>;
export type Item = z.infer<typeof itemSchema>;
export type Recipe = z.infer<typeof recipeSchema>;
export type EnemyKind = z.infer<typeof enemySchema>;
export type Loot = z.infer<typeof loot>;
export type Pocket = z.infer<typeof discoveriesSchema>['pockets'][number];
