// npm run schemas: writes the JSON Schemas of the content files, after a change to their zod schemas.
import { writeFileSync } from 'node:fs';
import { jsonSchemas } from '../server/content/json-schemas.ts';

for (const [name, schema] of Object.entries(jsonSchemas()))
  writeFileSync(`schemas/${name}.schema.json`, JSON.stringify(schema));
