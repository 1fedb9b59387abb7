import { z } from 'zod';
import { action } from '../../protocol/action.ts';
import { hubIndex } from '../../state/codecs.ts';

export const TRAVEL_ACTIONS = [
  action('travel', { to: z.union([hubIndex, z.enum(['camp', 'digFront'])]) }),
  /** Starts the recall, or ends one that is under way. */
  action('recall', {}),
] as const;

export type TravelEvent = { type: 'recallInterrupted' };
export type TravelRefusal = { reason: 'not-at-haven' | 'not-lit' };
