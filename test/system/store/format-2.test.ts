import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import expected from '../../fixtures/format-2/expected.json';
import { storedWorld } from '../../support/diggers.ts';
import { factsOfFormat2 } from '../../support/facts.ts';
import { cleanUp, cli, startServer, tempFolder } from '../../support/server.ts';

afterAll(cleanUp);

// These fixtures are never made again. If a change fails here, it needs a migration.
const FOLDER = 'test/fixtures/format-2';

test.each([
  { source: 'database', files: ['worlds.db', 'backups.db'], command: ['verify'] },
  { source: 'export', files: [], command: ['import', join(FOLDER, 'descent.deepwick')] },
  { source: 'backup', files: ['backups.db'], command: ['restore', expected.id] },
])('the $source of a world of format 2, deep in its descent, opens whole', async ({ files, command }) => {
  const data = tempFolder();
  for (const file of files) copyFileSync(join(FOLDER, file), join(data, file));
  expect(await cli(['world', ...command, '--data', data])).toMatchObject({ code: 0 });
  expect(factsOfFormat2(await storedWorld({ data }, expected.id))).toMatchObject(expected.facts);
  const server = await startServer({ data });
  const journal = async () =>
    (await server.api('owner/journal', { world: expected.id, key: expected.ownerKey })).journals
      .find(({ name }) => name === 'Bot 1')
      .entries.map(({ act, count, isTimeKnown, backup }) => ({ line: `${act} ${count}`, isTimeKnown, backup }));
  const lines = ['proposedRitual 1', 'tookUp 3', 'tookUp 1'].map((line) => ({
    line,
    isTimeKnown: false,
    backup: null,
  }));
  expect(await journal(), 'before the world is loaded').toEqual(lines);
  const owner = await server.joinBot({ world: expected.id, key: expected.ownerKey });
  expect(await journal(), 'after it is').toEqual(lines);
  expect(owner.session.admission.role).toBe('owner');
  await server.stop();
});
