import { z } from 'zod';
import { type ItemUse, itemUse } from '../../content/catalog.ts';
import { id } from '../../content/fields.ts';
import type { FixtureKind } from '../../game/fixture-kind.ts';
import type { Side } from '../../hex/tile.ts';
import { counts, side, whole } from '../../state/codecs.ts';

const excavatorCodec = z.object({
  kind: z.literal('excavator'),
  item: id,
  side,
  /** The swaths that its fuel will last. */
  cycles: whole,
  /** It stands before something that it cannot dig or pass. */
  blocked: z.boolean(),
  hopper: counts,
});
export type Excavator = z.output<typeof excavatorCodec>;

export const EXCAVATOR: FixtureKind<typeof excavatorCodec> = {
  codec: excavatorCodec,
  isSpared: true,
  parts: ({ item }) => [item],
  holders: ({ hopper }) => [hopper],
  refund({ item, cycles }, catalog) {
    const use = itemUse(catalog, item, 'excavator');
    return use === undefined ? {} : { [use.fuel]: Math.floor(cycles / use.cyclesPerFuel) };
  },
};

export function buildExcavator(item: string, _: ItemUse<'excavator'>, toward: Side): Excavator {
  return { kind: 'excavator', item, side: toward, cycles: 0, blocked: false, hopper: new Map() };
}
