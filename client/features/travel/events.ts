import { tone } from '../../engine/audio/sounds.ts';
import type { Voice } from '../../engine/audio/synth.ts';
import type { Reactions } from '../../engine/reactions.ts';

const JUMP: Voice[] = [{ ...tone('sine', 260, 1040, 0.4, 0.2), swell: 0.4 }];

export const travelEvents: Reactions<'recallInterrupted' | 'jumped'> = {
  recallInterrupted: { line: () => ({ text: 'The blow broke your recall.', tone: 'bad' }), sound: null, effect: null },
  jumped: {
    line: null,
    sound: JUMP,
    effect: ({ session, effects }) =>
      effects.burst(session.view.me, { count: 24, tint: 0x9ff4ff, glows: true, size: 4 }),
  },
};
