import { itemName } from '../../../shared/content/catalog.ts';
import { colourOf } from '../../engine/art/colour.ts';
import { SOUNDS, tone, tune } from '../../engine/audio/sounds.ts';
import { play } from '../../engine/audio/synth.ts';
import type { Reactions } from '../../engine/reactions.ts';

const CRAFT = [tone('square', 880, 860, 0.08, 0.08), ...tune([7, 12, 19], 0.08, 0.3, 0.22)];

export const craftingEvents: Reactions<'gained' | 'pickBought'> = {
  pickBought: {
    line: ({ catalog }, { name, tool }) => ({
      text: `${name} forged the crew's ${itemName(catalog, tool)}`,
      tone: 'big',
    }),
    sound: SOUNDS.chime,
    effect({ session, effects }, { tool }) {
      const tint = colourOf(session.view.catalog.tools.get(tool)?.colour ?? '#ffffff');
      for (const mate of session.view.crew.values()) effects.burst(mate, { count: 24, tint, glows: true, speed: 150 });
    },
  },
  gained: {
    line: (_view, { from }) => (from === 'gift' ? { text: "You have the crew's pick." } : undefined),
    sound: null,
    effect({ session, effects }, { items, from }) {
      if (effects.showGain(session.view.me, items).hasOre) play(SOUNDS.ore, 1, 0, 0.02);
      if (from !== 'enemy') play(CRAFT, 1, 0, 0);
    },
  },
};
