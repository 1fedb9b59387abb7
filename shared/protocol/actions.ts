import { z } from 'zod';
import { id } from '../content/fields.ts';
import { CHARM_ACTIONS } from '../features/charms/messages.ts';
import { COMPANION_ACTIONS } from '../features/companions/messages.ts';
import { CRAFTING_ACTIONS } from '../features/crafting/messages.ts';
import { FALLING_ACTIONS } from '../features/falling/messages.ts';
import { HEALTH_ACTIONS } from '../features/health/messages.ts';
import { LANTERN_ACTIONS } from '../features/lanterns/messages.ts';
import { RITUAL_ACTIONS } from '../features/ritual/messages.ts';
import { TALK_ACTIONS } from '../features/talk/messages.ts';
import { TRAVEL_ACTIONS } from '../features/travel/messages.ts';
import { WELCOME_ACTIONS } from '../features/welcome/messages.ts';
import { WICK_ACTIONS } from '../features/wick/messages.ts';
import { FIXTURE_ACTIONS } from '../game/fixtures.ts';
import { idOrNone, side, tileSchema } from '../state/codecs.ts';
import { action } from './action.ts';

/** What a player asks for once, as opposed to the `Input` of each tick. A refusal comes back as an event. */
export const actionSchema = z.discriminatedUnion('type', [
  /** Takes an item in hand, or with '' the pick. */
  action('hold', { item: idOrNone }),
  /** Builds a fixture, which faces `side`. */
  action('place', { item: id, tile: tileSchema, side }),
  action('remove', { tile: tileSchema }),
  ...CRAFTING_ACTIONS,
  ...HEALTH_ACTIONS,
  ...WICK_ACTIONS,
  ...CHARM_ACTIONS,
  ...FIXTURE_ACTIONS,
  ...LANTERN_ACTIONS,
  ...FALLING_ACTIONS,
  ...TRAVEL_ACTIONS,
  ...RITUAL_ACTIONS,
  ...TALK_ACTIONS,
  ...WELCOME_ACTIONS,
  ...COMPANION_ACTIONS,
]);

export type Action = z.infer<typeof actionSchema>;
export type ActionOf<Type extends Action['type']> = Extract<Action, { type: Type }>;
