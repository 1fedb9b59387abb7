import type { Advice } from '../../engine/advice.ts';
import type { Context } from '../../engine/context.ts';
import { remembered } from '../../engine/remembered.ts';

/** The controls are taught until this browser's player has first held something, and never again. */
const hasDug = remembered('hasDug', false, (value) => typeof value === 'boolean');

export function adviseFirstDig(context: Context): Advice | undefined {
  const { me } = context.view;
  if (me.bag.size > 0 || me.picks.size > 0) hasDug.value = true;
  if (hasDug.peek()) return undefined;
  const hint =
    context.device.value === 'touch'
      ? 'Drag on the left to walk. Drag on the right, toward the earth, to dig.'
      : `Walk with ${context.key('walk')}. Aim at the earth and hold ${context.key('dig')}.`;
  return { title: 'Dig in', hint, isLesson: true };
}
