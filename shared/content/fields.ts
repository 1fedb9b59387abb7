// The zod fields from which the content files' schemas are built.

import { z } from 'zod';
import { ROCK_ROWS } from '../hex/tile.ts';

/** The most entries of any list in a content file. */
export const MAX_ENTRIES = 250;

/** The files whose entries other content names by id. */
export type Registry = 'items' | 'tools' | 'materials' | 'enemies' | 'layers';

/**
 * Metadata on a schema's field. The code that merges and checks content reads it, so it needs no case for each field.
 */
export interface FieldRules {
  /** The field holds the id of an entry in one of these files. */
  refersTo?: Registry[];
  /** A mod's entry changes the earlier one with the same value in this field. By default that is `id`. */
  keyedBy?: string;
  /** The entries are ranges of depth, kept sorted by this field, which holds each one's first row. */
  orderedBy?: string;
  /** An empty list stands for every id, so adding an id to it changes nothing. */
  emptyMeansAll?: boolean;
}

export const id = z.string().regex(/^[a-z][a-z0-9_]{0,31}$/, 'an id is up to 32 lower-case letters, digits or _');
export const entryId = id.describe('What other entries, other mods and saved worlds know it by');
export const name = z.string().min(1).max(40).describe('What players see it called');
export const colour = z.string().regex(/^#[0-9a-fA-F]{6}$/, 'a colour looks like #ffaa00');
export const row = z
  .int()
  .min(0)
  .max(ROCK_ROWS - 1);
export const chance = z.number().min(0).max(1);
export const weight = z.number().positive().max(1e6).describe('How often it is picked, relative to the others');
export const count = z.int().min(1).max(100_000);
export const health = z.int().min(1).max(60_000);
export const seconds = z.number().min(0.05).max(3600);
export const tier = z.int().min(0).max(30);
export const factor = z.number().min(0).max(100);
export const tiles = z.number().min(0.5).max(20);
export const tilesPerSecond = z.number().min(0.2).max(20);

/** The fields of an entry that applies to some depths only. */
export const rows = {
  fromRow: row.default(0).describe('The first row in which it appears'),
  toRow: row.default(ROCK_ROWS - 1).describe('The last row in which it appears'),
};

export function idIn(...refersTo: Registry[]): z.ZodString {
  return id.meta({ refersTo } satisfies FieldRules);
}

/** Counted items, by id. */
export const cost = z
  .record(idIn('items'), count)
  .refine((items) => Object.keys(items).length <= 16, 'at most 16 kinds of item');

export function list<T extends z.ZodType>(entry: T, min = 0, rules: FieldRules = {}): z.ZodArray<T> {
  return z
    .array(entry)
    .min(min)
    .max(MAX_ENTRIES)
    .meta({ ...rules });
}
