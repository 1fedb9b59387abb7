import { z } from 'zod';
import { id } from '../../content/fields.ts';
import type { FixtureKind } from '../../game/fixture-kind.ts';
import { type Frozen, idOrNone, NOBODY, playerOrNobody, whole } from '../../state/codecs.ts';

const wallCodec = z.object({
  kind: z.literal('wall'),
  item: id,
  hp: whole,
  /** The id of the root item that binds it, or ''. */
  root: idOrNone,
  /** The HP that a repair under way has yet to give back. */
  mending: whole.default(0),
  /** The player whose charms apply to this wall. */
  builder: playerOrNobody.default(NOBODY),
  /** The wall was built with a charm that makes it carry the wick's flame, like a torch. */
  hasSconce: z.boolean().default(false),
  burning: z.boolean().default(false),
});
export type Wall = Frozen<z.output<typeof wallCodec>>;

export const WALL: FixtureKind<typeof wallCodec> = {
  codec: wallCodec,
  isSpared: true,
  isMachine: false,
  parts: ({ item, root }) => (root === '' ? [item] : [item, root]),
  inventories: () => [],
  refund: () => ({}),
  carriesFlame: ({ hasSconce }) => hasSconce,
};
