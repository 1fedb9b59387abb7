export type { Recipe } from '../features/crafting/content.ts';
export type { Tool } from '../features/digging/content.ts';
export type { Loot, Pocket } from '../features/discoveries/content.ts';
export type { EnemyKind } from '../features/enemies/content.ts';
export type { Item } from './item-schema.ts';
