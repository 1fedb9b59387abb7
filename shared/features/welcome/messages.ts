import { z } from 'zod';
import { action } from '../../protocol/action.ts';
import { playerId } from '../../state/codecs.ts';
import { FAMILIES } from '../charms/content.ts';

export const WELCOME_ACTIONS = [
  /** Once, soon after arriving: goes to that crewmate. */
  action('catchUp', { player: playerId }),
  /** Takes a set in place of the drafts that were missed. */
  action('takeCharmSet', { family: z.enum(FAMILIES) }),
] as const;
