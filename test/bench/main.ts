// npm run bench [-- section ...]. It prints each figure beside its target, and fails if one is missed.
import { cpus, totalmem } from 'node:os';
import { cleanUp } from '../support/server.ts';
import { abuse } from './abuse.ts';
import { calls } from './calls.ts';
import { client } from './client.ts';
import { companions, thoughts } from './companions.ts';
import { distance } from './distance.ts';
import { largest } from './largest.ts';
import { missed } from './report.ts';
import { churn, crew, crowds, plain, rooms, scale } from './rooms.ts';
import { size, upheavals, wick, zones } from './worlds.ts';

const SECTIONS = {
  rooms,
  crowds,
  plain,
  crew,
  scale,
  size,
  wick,
  upheavals,
  largest,
  companions,
  thoughts,
  zones,
  abuse,
  calls,
  distance,
  client,
  churn,
};
const chosen =
  process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS).filter((name) => name !== 'churn');
if (!chosen.every((name) => name in SECTIONS)) throw new Error(`the sections are ${Object.keys(SECTIONS).join(', ')}`);

console.log(`${cpus().length} x ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`);
for (const name of chosen) {
  console.log(`\n${name}`);
  await SECTIONS[name]().finally(cleanUp);
}
console.log(missed.length === 0 ? '\nEvery target was met.' : `\nMissed: ${missed.join('; ')}`);
process.exit(Number(missed.length > 0));
