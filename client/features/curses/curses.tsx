import type { VNode } from 'preact';
import { curseOf } from '../../../shared/features/curses/curses.ts';
import { CAMP_HAVEN, havenAt } from '../../../shared/features/travel/havens.ts';
import type { Context } from '../../engine/context.ts';
import type { Feature } from '../../engine/feature.ts';

function CurseLine({ context }: { context: Context }): VNode | null {
  const curse = curseOf(context.view);
  if (curse === undefined) return null;
  return (
    <p class="banner curse">
      <b>Curse: {curse.name}.</b> {curse.text}
    </p>
  );
}

/** The curse is explained at camp, where everyone starts and has time to read. */
function CurseAtCamp({ context }: { context: Context }): VNode | null {
  const { view } = context;
  return havenAt(view, view.me) === CAMP_HAVEN && context.dialog === undefined ? <CurseLine context={context} /> : null;
}

export const curses: Feature = { screen: { notices: CurseAtCamp, besideMap: CurseLine } };
