import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { jsonSchemas } from '../../../server/content/json-schemas.ts';
import { contentSchema } from '../../../shared/content/schema.ts';

/** Every field of every object, through whatever keyword it is reached: lists, unions, records and references alike. */
function fieldsIn(schema, path = '') {
  if (typeof schema !== 'object' || schema === null) return [];
  return Object.entries(schema).flatMap(([keyword, inner]) =>
    keyword === 'properties'
      ? Object.entries(inner).flatMap(([name, field]) => [
          { name, path: `${path}.${name}`, description: field.description },
          ...fieldsIn(field, `${path}.${name}`),
        ])
      : fieldsIn(inner, path),
  );
}

const fieldsOf = (schema) => fieldsIn(z.toJSONSchema(schema, { io: 'input' }));
const undescribed = (fields) => fields.filter(({ description }) => !description?.trim()).map(({ path }) => path);

test('every field of the content has a description, and so has every field of the published schemas', () => {
  expect(undescribed(fieldsOf(contentSchema)), 'give each a .describe()').toEqual([]);
  expect(undescribed(fieldsIn(jsonSchemas()))).toEqual([]);
});

test('a field with no description is found wherever it lies', () => {
  const bare = (name) => z.object({ [name]: z.int() });
  const tree = z.object({
    inTree: z.int(),
    get branches() {
      return z.array(tree).describe('x');
    },
  });
  const holders = {
    list: z.array(bare('inList')),
    union: z.union([z.int(), bare('inUnion')]),
    record: z.record(z.string(), bare('inRecord')),
    tuple: z.tuple([bare('inTuple')]),
    wrapped: bare('inWrapped').nullable().default(null),
    tree: z.array(tree),
  };
  const schema = z.object(Object.fromEntries(Object.entries(holders).map(([name, it]) => [name, it.describe('x')])));
  expect(undescribed(fieldsOf(schema)).map((path) => path.split('.').at(-1))).toEqual([
    'inList',
    'inUnion',
    'inRecord',
    'inTuple',
    'inWrapped',
    'inTree',
  ]);
});

test('no field takes a name that a mod uses for merging', () => {
  expect(fieldsOf(contentSchema).filter(({ name }) => ['from', 'remove', 'only'].includes(name))).toEqual([]);
});

test.each(Object.entries(jsonSchemas()))('the published schema of %s is that of the code', (name, schema) => {
  expect(JSON.parse(readFileSync(`schemas/${name}.schema.json`, 'utf8')), 'run npm run schemas').toEqual(schema);
});
