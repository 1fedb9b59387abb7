import { z } from 'zod';
import { id } from '../../content/fields.ts';
import type { FixtureKind } from '../../game/fixture-kind.ts';

const torchCodec = z.object({ kind: z.literal('torch'), item: id });
export type Torch = z.output<typeof torchCodec>;

export const TORCH: FixtureKind<typeof torchCodec> = {
  codec: torchCodec,
  isSpared: false,
  parts: ({ item }) => [item],
  holders: () => [],
  refund: () => ({}),
};

export function buildTorch(item: string): Torch {
  return { kind: 'torch', item };
}
