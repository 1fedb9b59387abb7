import { z } from 'zod';
import { id } from '../../content/fields.ts';
import { action } from '../../protocol/action.ts';

export const HEALTH_ACTIONS = [action('eat', { item: id }), action('halveHarm', { on: z.boolean() })] as const;

export type HealthRefusal = { reason: 'not-hungry' };

/** A blow has just landed on this circle, near the player. The connection turns it into a `struck` cue if it hits. */
export type BlowLanded = { type: 'blow'; at: [x: number, y: number, radius: number] };
