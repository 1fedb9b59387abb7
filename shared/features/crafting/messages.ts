import { z } from 'zod';
import { id } from '../../content/fields.ts';
import { action } from '../../protocol/action.ts';

const amount = z.int().min(1).max(1e9);

export const CRAFTING_ACTIONS = [
  action('craft', { recipe: id }),
  action('repairPick', { tool: id }),
  action('store', { item: id, count: amount }),
  action('storeAll', {}),
  action('take', { item: id, count: amount }),
] as const;
