import { z } from 'zod';
import type { ItemUse } from '../../content/catalog.ts';
import { id } from '../../content/fields.ts';
import type { FixtureKind } from '../../game/fixture-kind.ts';
import { idOrNone, whole } from '../../state/codecs.ts';

const wallCodec = z.object({
  kind: z.literal('wall'),
  item: id,
  hp: whole,
  /** The id of the root item that binds it, or ''. */
  root: idOrNone,
});
export type Wall = z.output<typeof wallCodec>;

export const WALL: FixtureKind<typeof wallCodec> = {
  codec: wallCodec,
  isSpared: true,
  parts: ({ item, root }) => (root === '' ? [item] : [item, root]),
  holders: () => [],
  refund: () => ({}),
};

export function buildWall(item: string, { hp }: ItemUse<'wall'>): Wall {
  return { kind: 'wall', item, hp, root: '' };
}
