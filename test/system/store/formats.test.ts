import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { examine } from '../../../server/admin/verify.ts';
import { UnreadableWorld } from '../../../server/records.ts';
import { unpackArchive } from '../../../server/store/archive.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import { Random } from '../../../shared/worldgen/random.ts';
import { cleanUp, cli, tempFolder } from '../../support/server.ts';
import { content } from '../../support/world.ts';

afterAll(cleanUp);

const FOLDER = 'test/fixtures/format-1';
const EXPORT = join(FOLDER, 'late-game.deepwick');

const faultsOf = (records) => runToEnd(examine(content, records)).faults;

test('a world is refused whichever of its records is missing', async () => {
  const { records } = await unpackArchive(readFileSync(EXPORT));
  const samples = records.filter(({ kind }, at) => at % 40 === 0 || kind !== records[at + 1]?.kind);
  const faultsWithout = (gone) => faultsOf(records.filter((record) => record !== gone));
  expect(samples.filter((record) => faultsWithout(record).length === 0)).toEqual([]);
});

test('fuzz: an export with any bytes or any value changed is refused, or is sound', async () => {
  const good = readFileSync(EXPORT);
  const archive = JSON.parse(gunzipSync(good));
  const verdictOn = (bytes) =>
    unpackArchive(bytes).then(
      ({ records }) => faultsOf(records),
      (error) => (error instanceof UnreadableWorld ? [error.message] : Promise.reject(error)),
    );
  await fc.assert(
    // Past gzip's header, in which some bytes mean nothing.
    fc.asyncProperty(
      fc.integer({ min: 10, max: good.length - 1 }),
      fc.integer({ min: 1, max: 255 }),
      async (at, flip) => {
        const bytes = Buffer.from(good);
        bytes[at] ^= flip;
        expect(await verdictOn(bytes)).toHaveLength(1);
      },
    ),
    { numRuns: 200 },
  );
  const edits = fc.tuple(
    fc.constantFrom('top', 'members', 'records'),
    fc.nat(),
    fc.nat(),
    fc.jsonValue({ maxDepth: 1 }),
  );
  await fc.assert(
    fc.asyncProperty(edits, async ([part, entry, field, value]) => {
      const copy = structuredClone(archive);
      const target = part === 'top' ? copy : copy[part][entry % copy[part].length];
      target[Object.keys(target)[field % Object.keys(target).length]] = value;
      expect((await verdictOn(gzipSync(JSON.stringify(copy), { level: 1 }))).join().length).toBeLessThan(500);
    }),
    { numRuns: 200 },
  );
});

test('fuzz: a database with bytes changed is verified or refused in a line, and never crashes', async () => {
  const good = readFileSync(join(FOLDER, 'worlds.db'));
  const random = new Random(1);
  const codes = new Set();
  for (let round = 0; round < 16; round++) {
    const [data, bytes] = [tempFolder(), Buffer.from(good)];
    for (let flips = 0; flips < 2 ** (round % 8); flips++) bytes[random.between(0, bytes.length - 1)] ^= 0x55;
    writeFileSync(join(data, 'worlds.db'), bytes);
    const { code, stdout, stderr } = await cli(['world', 'verify', '--data', data]);
    expect([0, 1]).toContain(code);
    expect(stdout + stderr).toMatch(/^.+\n$/);
    codes.add(code);
  }
  expect(codes).toContain(1);
});
