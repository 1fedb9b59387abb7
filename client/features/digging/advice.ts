import type { Shell } from '../../app/shell.ts';
import type { Advice } from '../../app/tables/goals.ts';
import { remembered } from '../../engine/remembered.ts';

/** The controls are taught until this browser's player has first held something, and never again. */
const hasDug = remembered('hasDug', false, (value) => typeof value === 'boolean');

export function adviseFirstDig(shell: Shell): Advice | undefined {
  const { me } = shell.view;
  if (me.bag.size > 0 || me.picks.size > 0) hasDug.value = true;
  if (hasDug.peek()) return undefined;
  const hint =
    shell.game.devices.device.value === 'touch'
      ? 'Drag on the left to walk. Drag on the right, toward the earth, to dig.'
      : `Walk with ${shell.key('walk')}. Aim at the earth and hold ${shell.key('dig')}.`;
  return { title: 'Dig in', hint, isLesson: true };
}
