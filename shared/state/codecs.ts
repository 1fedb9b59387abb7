import { z } from 'zod';
import { id, MAX_ENTRIES } from '../content/fields.ts';
import { HEADINGS } from '../hex/plane.ts';
import { isInWorld, TILE_KEY_LIMIT, TILE_SIZE, WORLD_COLUMNS } from '../hex/tile.ts';
import { MAX_NAME_LENGTH } from '../protocol/limits.ts';

/*
 * The parts from which state is declared. A thing's codec gives its type and its saved form, and `wire.ts` makes its
 * form on the wire from it. A field with a default can be added without converting what is already saved.
 */

export const whole = z.int().min(0);
export const uint32 = whole.max(0xffffffff);
export const side = whole.max(5);
export const heading = whole.max(HEADINGS - 1);
export const coordinate = z
  .number()
  .min(-WORLD_COLUMNS * TILE_SIZE)
  .max(WORLD_COLUMNS * TILE_SIZE);
export const tileSchema = whole.max(TILE_KEY_LIMIT - 1).refine(isInWorld, 'not a tile of the world');
export const tileOrNone = whole.max(TILE_KEY_LIMIT - 1);
export const idOrNone = id.or(z.literal(''));
export const hubIndex = whole.max(4 * MAX_ENTRIES);
export const playerId = whole.max(0xffff);
export const playerName = z.string().max(MAX_NAME_LENGTH);
export const NOBODY = -1;
export const playerOrNobody = z.int().min(NOBODY).max(0xffff);

/** A list that is replaced whole and never changed in place, by which the wire knows when to send it again. */
export function fixedList<Entry extends z.ZodType>(entry: Entry) {
  return z.array(entry).readonly().prefault([]);
}

/** A map, saved as its entries. */
export function mapOf<Key extends z.ZodType, Value extends z.ZodType>(key: Key, value: Value) {
  type Entry = [z.output<Key>, z.output<Value>];
  const entries = z.array(z.tuple([key, value])) as z.ZodType<Entry[], [z.input<Key>, z.input<Value>][]>;
  return z.codec(entries, z.custom<Map<Entry[0], Entry[1]>>(), {
    decode: (saved) => new Map(saved),
    encode: (map) => [...map],
  });
}

/** A map of things by their own ids, saved as a list. */
export function mapById<Thing extends { id: number }, Saved>(thing: z.ZodType<Thing, Saved>) {
  return z.codec(z.array(thing), z.custom<Map<number, Thing>>(), {
    decode: (things) => new Map(things.map((each) => [each.id, each])),
    encode: (map) => [...map.values()],
  });
}

/** Numbers by content id, such as the items in a bag. */
export const counts = z
  .codec(z.array(z.tuple([id, whole])), z.custom<Inventory>(), {
    decode: (saved) => new Map(saved),
    encode: (inventory) => [...inventory],
  })
  .default(() => new Map());

/** Counted items by id. No entry is zero. */
export type Items = ReadonlyMap<string, number>;
/**
 * Items that only `server/world/items.ts` can move. A `Map` has the tag below and `Items` lacks it, so the compiler
 * refuses a frozen thing's items as an inventory.
 */
export interface Inventory extends Items {
  readonly [Symbol.toStringTag]: string;
}

/** A thing as its collection hands it out: it cannot be changed, and its items cannot be moved. */
export type Frozen<Thing> = {
  readonly [Key in keyof Thing]: Thing[Key] extends Inventory ? Items : Readonly<Thing[Key]>;
};
