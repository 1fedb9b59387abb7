// The content's JSON Schemas, and ways to walk content by them.

import { z } from 'zod';
import type { Path } from '../../shared/content/check-terrain.ts';
import type { FieldRules } from '../../shared/content/fields.ts';
import { type Content, contentSchema } from '../../shared/content/schema.ts';

/** The JSON Schema of a part of the content. Merging and checking follow it, and so know no field by name. */
export interface JsonShape extends FieldRules {
  type?: string;
  description?: string;
  const?: unknown;
  enum?: unknown[];
  properties?: Record<string, JsonShape>;
  required?: string[];
  /** For a record, such as a cost: the shapes of its keys and of its values. */
  propertyNames?: JsonShape;
  additionalProperties?: JsonShape | false;
  /** One shape for a list, and several for a tuple. */
  items?: JsonShape | JsonShape[];
  oneOf?: JsonShape[];
}

export type Fields = Record<string, unknown>;

export const FILE_NAMES = contentSchema.keyof().options;

export const FILE_SHAPES = Object.fromEntries(
  FILE_NAMES.map((name) => [
    name,
    z.toJSONSchema(contentSchema.shape[name], { io: 'input', target: 'draft-7' }) as JsonShape,
  ]),
) as Record<keyof Content, JsonShape>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The field that tells the kinds of a union apart, such as an item's `kind`. */
export function tagOf(kinds: JsonShape[]): string {
  return Object.entries(kinds[0].properties ?? {}).find(([, field]) => field.const !== undefined)?.[0] ?? '';
}

/** For a union, the member that the value belongs to. Any other shape is returned as it is. */
export function kindOf(shape: JsonShape, value: unknown): JsonShape | undefined {
  if (shape.oneOf === undefined) return shape;
  const tag = tagOf(shape.oneOf);
  return shape.oneOf.find((kind) => isFields(value) && kind.properties?.[tag].const === value[tag]);
}

/** The shape of one field of an object, or of one entry of a list. */
export function shapeWithin(shape: JsonShape | undefined, step: string | number): JsonShape | undefined {
  if (shape?.items !== undefined) return Array.isArray(shape.items) ? shape.items[Number(step)] : shape.items;
  if (shape?.properties === undefined) return shape?.additionalProperties || undefined;
  return Object.hasOwn(shape.properties, step) ? shape.properties[step] : shape.additionalProperties || undefined;
}

/** The shape of every entry, if this is a list. */
export function entryShape(shape: JsonShape | undefined): JsonShape | undefined {
  return Array.isArray(shape?.items) ? undefined : shape?.items;
}

/** The field by which a list's entries are told apart, if they have one. */
export function keyOf(list: JsonShape | undefined): string | undefined {
  const entry = entryShape(list);
  return list?.keyedBy ?? ((entry?.oneOf?.[0] ?? entry)?.properties?.id === undefined ? undefined : 'id');
}

/** One value anywhere in the content. */
export interface ContentPart {
  file: keyof Content;
  path: Path;
  shape: JsonShape;
  value: unknown;
  /** The object or list that holds it. */
  parent?: unknown;
}

function* partsWithin(part: ContentPart): Generator<ContentPart> {
  yield part;
  const { file, value } = part;
  if (typeof value !== 'object' || value === null) return;
  const kind = kindOf(part.shape, value);
  for (const [key, inner] of Object.entries(value)) {
    const path = [...part.path, Array.isArray(value) ? Number(key) : key];
    const shape = shapeWithin(kind, key);
    if (kind?.propertyNames !== undefined) yield { file, path, shape: kind.propertyNames, value: key, parent: value };
    if (shape !== undefined) yield* partsWithin({ file, path, shape, value: inner, parent: value });
  }
}

/** Every value in the content, and every key of its records. The content need not be valid. */
export function partsOf(content: Record<keyof Content, unknown>): ContentPart[] {
  return FILE_NAMES.flatMap((file) => [
    ...partsWithin({ file, path: [], shape: FILE_SHAPES[file], value: content[file] }),
  ]);
}
