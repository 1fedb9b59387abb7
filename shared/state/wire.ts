import { type MapSchema, t } from '@colyseus/schema';
import { z } from 'zod';
import { counts, type Inventory, type Items, idOrNone } from './codecs.ts';
import { encodeJson } from './encode.ts';

type Fields = Record<string, unknown>;

/** How one field of a codec travels. */
interface FieldForm {
  type(): unknown;
  /** Without `write` and `read`, the value travels as it is. */
  write?(value: never): unknown;
  read?(sent: never): unknown;
}

/** The form of `counts`, which are written entry by entry. */
const COUNTS: FieldForm = { type: () => t.map('number'), read: (sent: MapSchema<number>) => new Map(sent) };

function formOf(field: z.ZodType): FieldForm {
  if (field instanceof z.ZodDefault) return formOf(field.unwrap() as z.ZodType);
  // A whole number takes as few bytes as it needs. A fraction would be rounded that way.
  if (field instanceof z.ZodNumber) return { type: field.format === 'safeint' ? t.number : t.float64 };
  if (field instanceof z.ZodBoolean) return { type: t.boolean };
  if (field instanceof z.ZodString || field === idOrNone) return { type: t.string };
  if (field instanceof z.ZodEnum) return { type: typeof field.options[0] === 'string' ? t.string : t.number };
  // All else travels as JSON. It must be read-only, so that a value that was written once need not be looked at again.
  return {
    type: t.string,
    write: (value) => encodeJson(field, value),
    read: (sent: string) => field.parse(JSON.parse(sent)),
  };
}

export function writeCounts(from: Items, to: MapSchema<number>): void {
  from.forEach((count, key) => void to.set(key, count));
  if (to.size > from.size) for (const key of [...to.keys()]) if (!from.has(key)) to.delete(key);
}

/** A codec's form on the wire: a Colyseus field for each of its own. Setting one to what it already is sends nothing. */
export class WireForm<Value extends object> {
  readonly keys: (keyof Value & string)[];
  private readonly forms: FieldForm[];
  /** The values last written to each state, which are cheaper to compare with than the state's own fields. */
  private readonly written = new WeakMap<object, unknown[]>();

  /**
   * With `isUpdatedInPlace`, `counts` change entry by entry. Without it they are JSON too, since a view is not sent the
   * entries of a map inside an object that is added to what it already sees.
   */
  constructor(codec: z.ZodType<Value> & Pick<z.ZodObject, 'shape'>, { isUpdatedInPlace = false } = {}) {
    this.keys = Object.keys(codec.shape) as (keyof Value & string)[];
    this.forms = Object.values(codec.shape).map((field) =>
      isUpdatedInPlace && field === counts ? COUNTS : formOf(field),
    );
  }

  /** The fields for a Colyseus schema. They are hidden from its type, since only `write` and `read` touch them. */
  fields(): Record<never, never> {
    return Object.fromEntries(this.keys.map((key, at) => [key, this.forms[at].type()]));
  }

  /** Copies a value into its state. `hasChanged` lets it skip the inventories that are known to be unchanged. */
  write<State extends object>(
    state: State,
    value: Value,
    hasChanged: (inventory: Inventory) => boolean = () => true,
  ): State {
    const { keys, forms } = this;
    let last = this.written.get(state);
    if (last === undefined) {
      last = [];
      this.written.set(state, last);
    }
    for (let at = 0; at < keys.length; at++) {
      const field = value[keys[at]];
      if (forms[at] === COUNTS) {
        if (hasChanged(field as Inventory))
          writeCounts(field as Inventory, (state as Fields)[keys[at]] as MapSchema<number>);
      } else if (field !== last[at]) {
        last[at] = field;
        (state as Fields)[keys[at]] = forms[at].write?.(field as never) ?? field;
      }
    }
    return state;
  }

  read(state: object): Value {
    const value: Fields = {};
    this.keys.forEach((key, at) => {
      const sent = (state as Fields)[key];
      const { read } = this.forms[at];
      value[key] = read === undefined ? sent : read(sent as never);
    });
    return value as Value;
  }

  /** Whether a patch has touched any of the state's fields. */
  isChanged(state: object, isTouched: (part: object) => boolean): boolean {
    return (
      isTouched(state) ||
      this.keys.some((key, at) => this.forms[at] === COUNTS && isTouched((state as Fields)[key] as object))
    );
  }
}
