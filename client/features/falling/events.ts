import { SOUNDS } from '../../engine/audio/sounds.ts';
import type { Reactions, Wordings } from '../../engine/reactions.ts';

export const fallingEvents: Reactions<'down' | 'revived' | 'fell' | 'graveCollected'> = {
  down: {
    line: ({ me }, { player, name }) => (player === me.id ? undefined : { text: `${name} is down!`, tone: 'bad' }),
    sound: SOUNDS.loss,
    effect: null,
  },
  revived: {
    line: ({ me }, { player, name }) => ({
      text: player === me.id ? 'You are back on your feet.' : `${name} is back on their feet.`,
    }),
    sound: SOUNDS.find,
    effect: null,
  },
  fell: {
    line: ({ me }, { player, name, hasGravestone }) =>
      player === me.id
        ? {
            text: `You fell. ${hasGravestone ? 'Your bag lies in your gravestone: go and fetch it.' : 'Your bag was empty, so nothing is lost.'}`,
            tone: 'big',
          }
        : { text: `${name} fell.`, tone: 'bad' },
    sound: null,
    effect: null,
  },
  graveCollected: {
    line: (_view, { by, name }) => ({
      text: by === name ? `${by} recovered their bag.` : `${by} sent ${name}'s bag back to them.`,
    }),
    sound: null,
    effect: null,
  },
};

export const fallingRefusals: Wordings<'down'> = { down: 'You are down.' };
