import { id } from '../../content/fields.ts';
import { action } from '../../protocol/action.ts';

export const HEALTH_ACTIONS = [action('eat', { item: id })] as const;

export type HealthRefusal = { reason: 'not-hungry' };
