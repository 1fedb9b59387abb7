import { noise, SOUNDS, tune } from '../../audio/sounds.ts';
import type { Voice } from '../../audio/synth.ts';
import type { Reactions } from '../../tables/events.ts';
import type { Wordings } from '../../tables/refusals.ts';

const CAVERN: Voice[] = [{ ...noise(300, 80, 1.6, 0.8), swell: 0.15 }, ...tune([-5, 2, 7], 0.25, 1.6, 0.14)];
const VICTORY = tune([0, 4, 7, 12, 7, 12, 16, 19, 24, 28], 0.17, 1.8, 0.2);
/** The Heart's light fills its cavern before the crew's record covers it. */
const VICTORY_DELAY_MS = 2500;

export const lanternEvents: Reactions<'hollowOpened' | 'standBegun' | 'lanternLit' | 'won'> = {
  hollowOpened: { line: () => ({ text: 'A cavern opens in the dark', tone: 'big' }), sound: CAVERN, effect: null },
  standBegun: {
    line: () => ({ text: 'The lantern is kindled. Hold the cavern!', tone: 'big' }),
    sound: SOUNDS.rumble,
    effect: null,
  },
  lanternLit: {
    line: () => ({ text: 'The lantern is lit. Craft, rest and travel here.', tone: 'big' }),
    sound: SOUNDS.chime,
    effect: ({ session, game }, { hub }) =>
      game.effects.burst(session.view.terrain.generator.level.hubs[hub], {
        count: 90,
        tint: 0xffd27a,
        glows: true,
        speed: 260,
      }),
  },
  won: {
    line: null,
    sound: VICTORY,
    effect: (shell) => setTimeout(() => shell.openWhenFree('victory'), VICTORY_DELAY_MS),
  },
};

export const lanternRefusals: Wordings<'not-lit' | 'heart-locked'> = {
  'not-lit': 'That lantern is not lit.',
  'heart-locked': ({ terrain }, { bands }) =>
    `The Heart needs a lit lantern in ${bands.map((band) => terrain.generator.genesis.layers[band].name).join(', ')} first.`,
};
