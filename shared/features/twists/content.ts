// The schema of twists: the special rules of a band's rock, such as its veins and its grain.

import { z } from 'zod';
import { chance, health, idIn, seconds, tiles } from '../../content/fields.ts';

function twist<const Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, what: string, shape: Shape) {
  return z.strictObject({ kind: z.literal(kind).describe(what), ...shape });
}

export const twistSchema = z.discriminatedUnion('kind', [
  twist('lesson', 'A lode by the camp is ringed but for two tiles', {
    material: idIn('materials').describe('Its ore'),
  }),
  twist('ribs', 'Unbreakable ribs run through the rock', {}),
  twist('grain', 'A blow along the grain splits a run of plain rock', {
    runTiles: z.int().min(1).max(6).describe('How many further tiles split'),
  }),
  twist('fissures', 'Veins run through the rock that crumble whole at a blow', {
    material: idIn('materials').describe('What they are made of: a material of the kind fissure'),
  }),
  twist('seams', 'Veins of gas run through the rock, and burst in chains near a burning torch', {
    material: idIn('materials').describe('What they are made of: a material of the kind seam'),
  }),
  twist('regrowth', 'Unlit tunnel near the crew grows shut', {}),
]);

export const twistBalanceSchema = z.strictObject({
  seamCatchTiles: z.int().min(1).max(6).describe('A bare gas seam catches from a burning torch this near'),
  seamFuseSeconds: seconds.describe('From a seam catching to its first burst'),
  seamBurstTiles: tiles.describe('How far the burst of each tile of a seam reaches'),
  seamDamage: health.describe('What a burst takes from a player'),
  seamEnemyDamage: health.describe('What a burst takes from an enemy'),
  regrowthChance: chance.describe('How likely the unlit edge of a tunnel is to grow a tile shut, each second'),
});
