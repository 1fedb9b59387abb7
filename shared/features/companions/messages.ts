import { z } from 'zod';
import { action } from '../../protocol/action.ts';
import { ERRANDS } from './state.ts';

export const COMPANION_ACTIONS = [
  /** A companion tells the crew what it is about to do. */
  action('sayErrand', { errand: z.enum(ERRANDS) }),
  /** For a guest, who cannot change the world's options: one companion comes whenever they are its only person. */
  action('wantCompanion', { on: z.boolean() }),
] as const;
