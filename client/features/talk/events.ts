import { tune } from '../../engine/audio/sounds.ts';
import type { Reaction, Reactions } from '../../engine/reactions.ts';
import { rememberPing } from './pings.ts';

const comingOrGoing: Reaction<'joined' | 'left'> = {
  line: ({ me }, { type, player, name }) => (player === me.id ? undefined : { text: `${name} ${type}.` }),
  sound: null,
  effect: null,
};

export const talkEvents: Reactions<'chat' | 'ping' | 'joined' | 'left'> = {
  chat: {
    line: (_view, { text, player, name }) => ({ text, speaker: { player, name } }),
    sound: tune([19], 0, 0.1, 0.1),
    effect: null,
  },
  ping: {
    line: null,
    sound: tune([24, 31], 0.09, 0.3, 0.16),
    effect: ({ session }, { player, tile }) => rememberPing(session, player, tile),
  },
  joined: comingOrGoing,
  left: comingOrGoing,
};
