import { z } from 'zod';
import { id } from '../../content/fields.ts';
import type { FixtureKind } from '../../game/fixture-kind.ts';
import { type Frozen, whole } from '../../state/codecs.ts';

const torchCodec = z.object({
  kind: z.literal('torch'),
  item: id,
  /** The wick carries a flame to this torch. */
  burning: z.boolean().default(false),
  /** An enemy has put the torch out, and it passes on no flame until a player touches it. */
  snuffed: z.boolean().default(false),
  /** When the torch was placed, for the replay of a win. */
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
