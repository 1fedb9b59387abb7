import { z } from 'zod';
import { manifestSchema } from './manifest.ts';
import { entryShape, FILE_NAMES, FILE_SHAPES, type Fields, type JsonShape, keyOf } from './shapes.ts';

/** The schema of what a mod may write for a shape: any part of it. `pointer` is the shape's place in its file. */
function changesTo(shape: JsonShape, pointer: string, isOptional = false): Fields {
  const {
    refersTo,
    keyedBy,
    orderedBy,
    emptyMeansAll,
    required = [],
    oneOf,
    ...schema
  }: JsonShape & Fields = { ...shape };
  const orNull = <T>(choices: T[], none: T): T[] => (isOptional ? [...choices, none] : choices);
  if (oneOf !== undefined) {
    const kinds = oneOf.map((kind, index) => changesTo(kind, `${pointer}/anyOf/${index}`));
    return { ...schema, anyOf: orNull(kinds, { type: 'null' }) };
  }
  const types = orNull([shape.type], 'null');
  const changes: Fields = { ...schema, type: isOptional ? types : shape.type };
  if (shape.enum !== undefined) changes.enum = orNull(shape.enum, null);
  if (shape.propertyNames !== undefined) changes.propertyNames = changesTo(shape.propertyNames, pointer);
  if (shape.additionalProperties)
    changes.additionalProperties = changesTo(shape.additionalProperties, `${pointer}/additionalProperties`, true);
  if (shape.properties !== undefined) {
    const fields = Object.entries(shape.properties).map(([name, field]) => [
      name,
      changesTo(field, `${pointer}/properties/${name}`, !required.includes(name)),
    ]);
    changes.properties = Object.fromEntries(fields);
  }
  const entry = entryShape(shape);
  const key = keyOf(shape);
  if (entry === undefined || (key === undefined && entry.refersTo === undefined)) return changes;
  const only = {
    description: 'The whole list: earlier entries that it does not name are removed',
    type: 'array',
    items: { $ref: `${pointer}/items` },
  };
  const items =
    key === undefined
      ? { type: 'string', pattern: '^-?[a-z]', description: 'An id to add, or "-" and an id to take out' }
      : asEntry(changesTo(entry, `${pointer}/items`), key);
  return { ...changes, type: [...types, 'object'], items, properties: { only }, additionalProperties: false };
}

function withFields(schema: Fields, fields: Fields): Fields {
  if (Array.isArray(schema.anyOf)) return { ...schema, anyOf: schema.anyOf.map((kind) => withFields(kind, fields)) };
  return { ...schema, properties: { ...(schema.properties as Fields), ...fields } };
}

function asEntry(schema: Fields, key: string): Fields {
  const from = { description: 'The id of an entry to start from', type: 'string' };
  const remove = { description: 'Takes the entry out', type: 'boolean' };
  return { ...withFields(schema, key === 'id' ? { from, remove } : { remove }), required: [key] };
}

/** A JSON Schema for each file of a mod, by its name. */
export function jsonSchemas(): Record<string, object> {
  const $schema = { description: 'For editors: where this schema is', type: 'string' };
  const manifest = z.toJSONSchema(manifestSchema, { io: 'input', target: 'draft-7' }) as Fields;
  const files = FILE_NAMES.map((name): [string, Fields] => [name, changesTo(FILE_SHAPES[name], '#')]);
  return Object.fromEntries(
    [...files, ['mod', manifest] as const].map(([name, schema]) => [name, withFields(schema, { $schema })]),
  );
}
