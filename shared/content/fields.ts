import { z } from 'zod';
import { ROCK_ROWS } from '../hex/tile.ts';

/** The most entries of any list in a content file. */
export const MAX_ENTRIES = 250;

export const id = z.string().regex(/^[a-z][a-z0-9_]{0,31}$/, 'an id is up to 32 lower-case letters, digits or _');
export const name = z.string().min(1).max(40);
export const colour = z.string().regex(/^#[0-9a-fA-F]{6}$/, 'a colour looks like #ffaa00');
export const row = z
  .int()
  .min(0)
  .max(ROCK_ROWS - 1);
export const chance = z.number().min(0).max(1);
export const weight = z.number().positive().max(1e6);
export const count = z.int().min(1).max(100_000);
export const health = z.int().min(1).max(60_000);
export const seconds = z.number().min(0.05).max(3600);
export const tier = z.int().min(0).max(30);
/** Counted items, by id. */
export const cost = z.record(id, count).refine((items) => Object.keys(items).length <= 16, 'at most 16 kinds of item');

export function list<T extends z.ZodType>(entry: T, min = 0): z.ZodArray<T> {
  return z.array(entry).min(min).max(MAX_ENTRIES);
}
