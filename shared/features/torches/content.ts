import { z } from 'zod';

export const torchUseSchema = z.strictObject({
  kind: z.literal('torch').describe('Set on a tile, it gives light'),
});
