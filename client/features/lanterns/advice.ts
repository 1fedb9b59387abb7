import { retryShareOf } from '../../../shared/features/lanterns/stars.ts';
import type { CallOff } from '../../../shared/features/lanterns/state.ts';
import { nextGoal } from '../../../shared/game/goal.ts';
import { distance } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import type { Advice } from '../../engine/advice.ts';
import type { Context } from '../../engine/context.ts';
import { lanternMarker } from './marks.ts';

/** The goal card mentions a lantern that has gone out while the player is this near to it. */
const EMBER_RANGE = 90 * TILE_SIZE;

const WHAT_TO_MEND: Record<CallOff, string> = {
  left: 'Nobody stayed to hold it.',
  pick: 'Its guardian hides in rock that needs a better pick.',
  stuck: 'Its last enemy went unhurt too long. Follow its marker, and this card.',
};

export function adviseEmber({ view }: Context): Advice | undefined {
  const { hubs } = view.terrain.generator.level;
  const record = view.status.standRecords.findLast(
    ({ hub }) => view.lanterns[hub] === Lantern.dark && distance(view.me, hubs[hub]) < EMBER_RANGE,
  );
  if (record === undefined) return undefined;
  // Once the crew has what it lacked, or has moved on, the usual goal is right again.
  const goal = nextGoal(view);
  const isStillDue =
    record.calledOff === 'pick' ? goal.type !== 'lantern' : goal.type === 'lantern' && goal.hub === record.hub;
  if (!isStillDue) return undefined;
  const { hub, calledOff } = record;
  const share = Math.round(100 * retryShareOf(view, hub));
  return {
    title: calledOff === 'pick' ? 'Get a better pick' : 'Kindle the lantern again',
    ...(calledOff === 'pick' && 'cost' in goal && { price: { cost: goal.cost, purses: [view.me.bag, view.stash] } }),
    hint:
      calledOff === null
        ? `It is free, and only ${share}% of the wave will come.`
        : `${WHAT_TO_MEND[calledOff]} Nothing is lost.`,
    markers: [lanternMarker(view, hub, 'Kindle it again')],
  };
}

export function adviseAfterWin(): Advice {
  return {
    title: 'The Heart is lit',
    hint: 'The deep is yours. Light the other lanterns, or ask the Astrolabe for strange ores.',
  };
}
