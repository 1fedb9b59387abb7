import { z } from 'zod';
import { id } from '../../content/fields.ts';
import { action } from '../../protocol/action.ts';

export const HEALTH_ACTIONS = [action('eat', { item: id }), action('halveHarm', { on: z.boolean() })] as const;

export type HealthRefusal = { reason: 'not-hungry' };
