import { SOUNDS, tone, tune } from '../../audio/sounds.ts';
import { play } from '../../audio/synth.ts';
import type { Reactions } from '../../tables/events.ts';

const CRAFT = [tone('square', 880, 860, 0.08, 0.08), ...tune([7, 12, 19], 0.08, 0.3, 0.22)];

export const craftingEvents: Reactions<'gained'> = {
  gained: {
    line: (_view, { from }) => (from === 'gift' ? { text: 'The crew has left you a pick.' } : undefined),
    sound: null,
    effect({ session, game }, { items, from }) {
      if (game.effects.showGain(session.view.me, items).hasOre) play(SOUNDS.ore, 1, 0, 0.02);
      if (from !== 'enemy') play(CRAFT, 1, 0, 0);
    },
  },
};
