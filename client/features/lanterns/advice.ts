import type { Advice } from '../../engine/advice.ts';
import { TROUBLE_COLOUR } from '../../engine/art/colour.ts';
import type { Context } from '../../engine/context.ts';
import { lanternMarker } from './marks.ts';
import { isUnderAttack, nearestStands } from './stand.tsx';

export function adviseStand({ view, session }: Context): Advice | undefined {
  const [hub] = nearestStands(view).at(0) ?? [];
  if (hub === undefined) return undefined;
  const marker = lanternMarker(view, hub, 'Hold the lantern');
  return {
    title: 'Hold the lantern',
    hint: 'Stay in its cavern, and slay all that comes for it.',
    markers: [
      isUnderAttack(session, hub)
        ? { ...marker, text: 'Under attack!', colour: TROUBLE_COLOUR }
        : { ...marker, hidesInSight: true },
    ],
  };
}

export function adviseAfterWin(): Advice {
  return {
    title: 'The Heart is lit',
    hint: 'The deep is yours. Light the other lanterns, or ask the Astrolabe for strange ores.',
  };
}
