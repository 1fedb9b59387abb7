import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { newSecret } from '../../../shared/protocol/links.ts';
import expected from '../../fixtures/format-3/expected.json';
import { storedWorld } from '../../support/diggers.ts';
import { factsOfFormat3 } from '../../support/facts.ts';
import { codeOf } from '../../support/outcomes.ts';
import { cleanUp, cli, startServer, tempFolder, until } from '../../support/server.ts';

afterAll(cleanUp);

// These fixtures are never made again. If a change fails here, it needs a migration.
// Their world has a mod, stars, a companion and a journal, and was saved in the middle of a stand.
const FOLDER = 'test/fixtures/format-3';
const MOD = ['--content', join(FOLDER, 'amber')];
const DATABASE = ['worlds.db', 'backups.db'];
const owner = { world: expected.id, key: expected.ownerKey };

function folderWith(files) {
  const data = tempFolder();
  for (const file of files) copyFileSync(join(FOLDER, file), join(data, file));
  return data;
}

test.each([
  { source: 'database', files: DATABASE, command: ['verify'] },
  { source: 'export', files: [], command: ['import', join(FOLDER, 'company.deepwick')] },
  { source: 'backup', files: ['backups.db'], command: ['restore', expected.id] },
])('the $source of a world of format 3 opens whole, and plays on', async ({ files, command }) => {
  const data = folderWith(files);
  expect(await cli(['world', ...command, '--data', data, ...MOD])).toMatchObject({ code: 0 });
  expect(factsOfFormat3(await storedWorld({ data }, expected.id))).toMatchObject(expected.facts);
  const server = await startServer({ data, args: MOD });
  const { journals } = await server.api('owner/journal', owner);
  expect(journals.flatMap(({ name, entries }) => entries.map((entry) => ({ name, ...entry })))).toMatchObject(
    expected.journal,
  );
  const bot = await server.joinBot(owner);
  expect(bot.session.admission.role).toBe('owner');
  await until(() => [...bot.view.crew.values()].some(({ isCompanion }) => isCompanion));
  await server.stop();
});

test("a database of format 3 keeps a host link with its cap, and a world's mod and recording", async () => {
  const data = folderWith(DATABASE);
  const recording = join(tempFolder(), 'game');
  expect(await cli(['world', 'recording', expected.id, recording, '--data', data])).toMatchObject({ code: 0 });
  const server = await startServer({ data });
  const creation = { key: newSecret(), name: 'A second', playerName: 'Anna', hostKey: expected.hostKey };
  expect({
    secondWorld: await codeOf(server.api('create', creation)),
    withoutTheMod: await codeOf(server.api('join', owner)),
  }).toEqual({ secondWorld: 'host-link-full', withoutTheMod: 'mod-missing' });
});
