import type { Advice } from '../../engine/advice.ts';
import type { Context } from '../../engine/context.ts';
import { remembered } from '../../engine/remembered.ts';

/** The controls are taught until this browser's player has first dug a tile, whatever their crew has given them. */
export const hasDug = remembered('hasDug', false, (value) => typeof value === 'boolean');

export function adviseFirstDig(context: Context): Advice | undefined {
  if (hasDug.value) return undefined;
  const hint =
    context.device.value === 'touch'
      ? 'Drag on the left to walk. Drag on the right, toward the rock, to dig or strike.'
      : `Walk with ${context.key('walk')}. Aim at the rock and hold ${context.key('dig')} to dig or strike.`;
  return { title: 'Dig in', hint, isLesson: true };
}
