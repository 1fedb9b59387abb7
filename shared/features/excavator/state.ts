import { z } from 'zod';
import { itemUse } from '../../content/catalog.ts';
import { id } from '../../content/fields.ts';
import type { FixtureKind } from '../../game/fixture-kind.ts';
import { action } from '../../protocol/action.ts';
import { counts, type Frozen, side, tileSchema, whole } from '../../state/codecs.ts';

const excavatorCodec = z.object({
  kind: z.literal('excavator'),
  item: id,
  side,
  /** How many more swaths the excavator's fuel will dig. */
  cycles: whole,
  /** The swaths left of a run that a player has started, which are free while it is in the wick's light. */
  freeCycles: whole.default(0),
  /** The excavator faces something that it cannot dig or pass. */
  blocked: z.boolean(),
  /** The excavator was stopped or turned, or its free run is over. It keeps its fuel until it is started again. */
  isStopped: z.boolean().default(false),
  hopper: counts,
});
export type Excavator = Frozen<z.output<typeof excavatorCodec>>;

export function isRunning({ cycles, freeCycles, blocked, isStopped }: Excavator): boolean {
  return cycles + freeCycles > 0 && !blocked && !isStopped;
}

export const EXCAVATOR: FixtureKind<typeof excavatorCodec> = {
  codec: excavatorCodec,
  isSpared: true,
  isMachine: true,
  parts: ({ item }) => [item],
  inventories: ({ hopper }) => [hopper],
  refund({ item, cycles }, catalog) {
    const use = itemUse(catalog, item, 'excavator');
    return use === undefined ? {} : { [use.fuel]: Math.floor(cycles / use.cyclesPerFuel) };
  },
  carriesFlame: () => false,
};

export const EXCAVATOR_ACTIONS = [
  /** Turns an excavator. It also stops, so that it can be turned again. */
  action('aimExcavator', { tile: tileSchema, side }),
  /** Stops or starts an excavator. It runs free in the wick's light, and on its fuel elsewhere. */
  action('switchExcavator', { tile: tileSchema }),
  action('fuelExcavator', { tile: tileSchema }),
  action('emptyHopper', { tile: tileSchema }),
] as const;
