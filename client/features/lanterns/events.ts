import { ripple } from '../../engine/drawing/ripples.ts';
import type { Reactions, Wordings } from '../../engine/reactions.ts';
import { LANTERN_SOUNDS } from './sounds.ts';

/** The Heart's light fills its cavern before the crew's record covers it. */
const VICTORY_DELAY_MS = 2500;

export const lanternEvents: Reactions<'hollowOpened' | 'standBegun' | 'standLost' | 'lanternLit' | 'won'> = {
  hollowOpened: {
    line: () => ({ text: 'A cavern opens in the dark', tone: 'big' }),
    sound: LANTERN_SOUNDS.cavernOpened,
    effect: null,
  },
  standBegun: {
    line: () => ({ text: 'The lantern is kindled. Keep them off it!', tone: 'big' }),
    sound: LANTERN_SOUNDS.kindled,
    effect: null,
  },
  standLost: {
    line: () => ({ text: 'The lantern has gone out. Kindle it again.', tone: 'big' }),
    sound: LANTERN_SOUNDS.lost,
    effect({ session, effects }, { hub }) {
      const cavern = session.view.terrain.generator.level.hubs[hub];
      effects.burst(cavern, { count: 50, tint: 0x5f86d8, glows: true, speed: 150 });
      ripple(session, cavern, { colour: 0x34487a, radius: cavern.r, seconds: 1 });
      effects.shake(8);
    },
  },
  lanternLit: {
    line: () => ({ text: 'The lantern is lit. Craft, rest and travel here.', tone: 'big' }),
    sound: LANTERN_SOUNDS.lit,
    effect: ({ session, effects }, { hub }) =>
      effects.burst(session.view.terrain.generator.level.hubs[hub], {
        count: 90,
        tint: 0xffd27a,
        glows: true,
        speed: 260,
      }),
  },
  won: {
    line: null,
    sound: LANTERN_SOUNDS.won,
    effect: (context) => setTimeout(() => context.openWhenFree('victory'), VICTORY_DELAY_MS),
  },
};

export const lanternRefusals: Wordings<'not-lit' | 'heart-locked'> = {
  'not-lit': 'That lantern is not lit.',
  'heart-locked': ({ terrain }, { bands }) =>
    `The Heart needs a lit lantern in ${bands.map((band) => terrain.generator.genesis.layers[band].name).join(', ')} first.`,
};
