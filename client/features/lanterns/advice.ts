import { retryShareOf } from '../../../shared/features/lanterns/stars.ts';
import type { CallOff, Stand } from '../../../shared/features/lanterns/state.ts';
import { nextGoal } from '../../../shared/game/goal.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { distance } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import type { Advice } from '../../engine/advice.ts';
import { TROUBLE_COLOUR } from '../../engine/art/colour.ts';
import type { Context } from '../../engine/context.ts';
import { lanternMarker } from './marks.ts';
import { isFlameLow, isUnderAttack, nearestStands } from './stand.tsx';

/** The card speaks of a lantern that has gone out while the player is this near to it. */
const EMBER_RANGE = 90 * TILE_SIZE;

function wordsFor(view: GameView, stand: Stand): Pick<Advice, 'title' | 'hint'> {
  if (stand.scene === 'nest') return { title: 'Clear the nest', hint: 'Slay what lives here, and the lantern is lit.' };
  if (stand.scene === 'rockfall')
    return { title: 'Feed the lantern', hint: 'Cut the fallen heaps loose: dig the tiles with dots.' };
  return isFlameLow(view, stand)
    ? { title: 'Feed the flame', hint: 'Cut a fallen heap loose: dig the tiles with dots.' }
    : { title: 'Hold the lantern', hint: 'Enemies drain its flame. Slay them, and cut fallen rock to feed it.' };
}

const WHAT_TO_MEND: Record<CallOff, string> = {
  left: 'Nobody stayed to hold it.',
  pick: 'Its guardian hides in rock that needs a better pick.',
  stuck: 'Its last enemy went unhurt too long. Follow its marker, and the line under its name.',
};

export function adviseEmber({ view }: Context): Advice | undefined {
  const { hubs } = view.terrain.generator.level;
  const record = view.status.standRecords.findLast(
    ({ hub }) => view.lanterns[hub] === Lantern.dark && distance(view.me, hubs[hub]) < EMBER_RANGE,
  );
  // Once the crew has what it lacked, or has moved on, the usual goal is right again.
  const goal = nextGoal(view);
  const isStillDue =
    record?.calledOff === 'pick' ? goal.type !== 'lantern' : goal.type === 'lantern' && goal.hub === record?.hub;
  if (record === undefined || !isStillDue) return undefined;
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

export function adviseStand({ view, session }: Context): Advice | undefined {
  const [hub, stand] = nearestStands(view).at(0) ?? [];
  if (hub === undefined || stand === undefined) return undefined;
  const words = wordsFor(view, stand);
  const marker = lanternMarker(view, hub, 'The lantern');
  const alarm = { ...marker, text: 'Under attack!', colour: TROUBLE_COLOUR };
  return { ...words, markers: [isUnderAttack(session, hub) ? alarm : { ...marker, hidesInSight: true }] };
}

export function adviseAfterWin(): Advice {
  return {
    title: 'The Heart is lit',
    hint: 'The deep is yours. Light the other lanterns, or ask the Astrolabe for strange ores.',
  };
}
