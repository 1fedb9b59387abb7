import { z } from 'zod';
import { action } from '../../protocol/action.ts';
import { depthBias } from './state.ts';

export const RITUAL_ACTIONS = [
  action('proposeRitual', { bias: depthBias }),
  action('vote', { yes: z.boolean() }),
] as const;

export type RitualEvent =
  { type: 'ritualHeld' } | { type: 'ritualDeclined'; why: 'outvoted' | 'timed-out' | 'no-offering' };
export type RitualRefusal = { reason: 'not-at-camp' | 'vote-under-way' };
