import { z } from 'zod';
import { action } from '../../protocol/action.ts';
import { playerId } from '../../state/codecs.ts';
import { FAMILIES } from '../charms/content.ts';

export const WELCOME_ACTIONS = [
  /** Takes a late arrival to that crewmate. It works once, soon after arriving. */
  action('catchUp', { player: playerId }),
  /** Takes a set in place of the drafts that were missed. */
  action('takeCharmSet', { family: z.enum(FAMILIES) }),
] as const;
