import { z } from 'zod';
import { contentSchema } from '../../shared/content/schema.ts';

/** A JSON Schema for each content file, by its name. */
export function jsonSchemas(): Record<string, object> {
  return Object.fromEntries(
    Object.entries(contentSchema.shape).map(([name, schema]) => [
      name,
      z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }),
    ]),
  );
}
