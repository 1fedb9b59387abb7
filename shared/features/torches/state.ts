import { z } from 'zod';
import { id } from '../../content/fields.ts';
import type { FixtureKind } from '../../game/fixture-kind.ts';
import { type Frozen, whole } from '../../state/codecs.ts';

const torchCodec = z.object({
  kind: z.literal('torch'),
  item: id,
  /** The wick carries a flame to it. */
  burning: z.boolean().default(false),
  /** An enemy has put it out, and it carries nothing until a player touches it. */
  snuffed: z.boolean().default(false),
  /** When it was set, for the replay of a win. */
  sinceTick: whole.default(0),
});
export type Torch = Frozen<z.output<typeof torchCodec>>;

export const TORCH: FixtureKind<typeof torchCodec> = {
  codec: torchCodec,
  isSpared: false,
  isMachine: false,
  parts: ({ item }) => [item],
  inventories: () => [],
  refund: () => ({}),
  carriesFlame: ({ snuffed }) => !snuffed,
};
