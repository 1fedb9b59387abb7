import type { VNode } from 'preact';
import { curseOf } from '../../../shared/features/curses/curses.ts';
import { CAMP_HAVEN, havenAt } from '../../../shared/features/travel/havens.ts';
import type { Shell } from '../../app/shell.ts';
import type { Feature } from '../../app/tables/features.ts';

function CurseLine({ shell }: { shell: Shell }): VNode | null {
  const curse = curseOf(shell.view);
  if (curse === undefined) return null;
  return (
    <p class="banner curse">
      <b>Curse: {curse.name}.</b> {curse.text}
    </p>
  );
}

/** Everyone starts at camp, where there is time to read. */
function CurseAtCamp({ shell }: { shell: Shell }): VNode | null {
  const { view } = shell;
  return havenAt(view, view.me) === CAMP_HAVEN && shell.dialog === undefined ? <CurseLine shell={shell} /> : null;
}

export const curses: Feature = { screen: { notices: CurseAtCamp, besideMap: CurseLine } };
