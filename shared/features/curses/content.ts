import { z } from 'zod';
import { entryId, name } from '../../content/fields.ts';

export const curseSchema = z.strictObject({
  id: entryId,
  name,
  text: z.string().min(1).max(120).describe('What it changes, as players read it'),
  rule: z
    .enum(['draught', 'waking', 'fumes', 'regrowth', 'cold'])
    .describe(
      'draught: each pack snuffs a torch as it comes; waking: a cut with ore wakes enemies; fumes: slain enemies leave gas; ' +
        "regrowth: unlit tunnel grows shut in every band; cold: the wick's light neither mends nor carries ore",
    ),
});
export type Curse = z.infer<typeof curseSchema>;
