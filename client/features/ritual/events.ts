import { SOUNDS } from '../../engine/audio/sounds.ts';
import type { EventOf, Reactions, Wordings } from '../../engine/reactions.ts';

const WHY_DECLINED: Record<EventOf<'ritualDeclined'>['why'], string> = {
  outvoted: 'too many voted against it',
  'timed-out': 'too few voted for it in time',
  'no-offering': 'the offering was no longer there',
};

export const ritualEvents: Reactions<'ritualHeld' | 'ritualDeclined' | 'collapsed'> = {
  ritualHeld: {
    line: () => ({ text: 'The rock returns, and strange ores wake in the deep', tone: 'big' }),
    sound: SOUNDS.chime,
    effect: null,
  },
  ritualDeclined: {
    line: (_view, { why }) => ({ text: `The ritual was not held: ${WHY_DECLINED[why]}.` }),
    sound: null,
    effect: null,
  },
  collapsed: {
    line: ({ status }) => ({
      text: `The tunnels have collapsed. Generation ${status.generation} begins.`,
      tone: 'big',
    }),
    sound: SOUNDS.rumble,
    effect: null,
  },
};

export const ritualRefusals: Wordings<'not-at-camp' | 'vote-under-way'> = {
  'not-at-camp': 'You need to be at camp.',
  'vote-under-way': 'A vote is already under way.',
};
