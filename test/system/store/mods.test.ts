import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { newWorld } from '../../../server/admin/new-world.ts';
import { loadMods } from '../../../server/content/load-content.ts';
import { openWorld } from '../../../server/room/open-world.ts';
import { Lease } from '../../../server/store/lease.ts';
import { openStore } from '../../../server/store/store.ts';
import { insertWorld } from '../../../server/store/worlds.ts';
import { modWith } from '../../support/mods.ts';
import { cleanUp, cli, onCleanup, startServer, tempFolder, until } from '../../support/server.ts';

afterAll(cleanUp);

const JADE = 'test/fixtures/mods-0.1.0/jade';

/** Stores a world that was made with these mods, and gives a way to load it with others. */
async function worldMadeWith(...folders) {
  const store = await openStore({ data: tempFolder(), role: 'server' });
  onCleanup(store.close);
  const snapshot = newWorld(loadMods(folders).content, { name: 'Modded' });
  await insertWorld(store, snapshot, 'play');
  return async (...others) => {
    const lease = await Lease.take(store, snapshot.world.id, 'room');
    const opening = openWorld({ store, ...loadMods(others), log: { error() {} } }, lease);
    return opening
      .then(
        () => 'loaded',
        ({ message }) => message,
      )
      .finally(() => lease.release());
  };
}

test('a world that has no note of its mods is known by the ore in its rock', async () => {
  const load = await worldMadeWith(JADE);
  expect(await load()).toMatch(/needs the material jade/);
  expect(await load(JADE)).toBe('loaded');
});

test('a mod that adds nothing is needed too, and is known again when it is renamed or edited', async () => {
  const [mod, renamed] = [1, 2].map(() => modWith({ 'items.json': [{ id: 'wood', name: 'Timber' }] }));
  const load = await worldMadeWith(mod);
  await load(mod);
  expect(await load()).toMatch(/needs the mod "deepwick-test-/);
  expect(await load(renamed)).toBe('loaded');
  cpSync(modWith({ 'items.json': [{ id: 'wood', name: 'Lumber' }] }), renamed, { recursive: true });
  expect(await load(renamed)).toBe('loaded');
});

test('players and the host are told which mod is missing, also after an export, until the host says to play without', async () => {
  const modded = await startServer({ args: ['--content', JADE] });
  const { id, owner, join: joinWorld } = await modded.createWorld();
  await joinWorld();
  const [file, data] = [join(tempFolder(), 'export'), tempFolder()];
  await cli(['world', 'export', id, file, '--data', modded.data]);
  await modded.stop();
  const world = (...words) => cli(['world', ...words, '--data', data]);
  const advice = /needs the mod \W+jade\W+ give the mod with --content/;
  expect(await world('import', file)).toMatchObject({ code: 0, stdout: expect.stringMatching(advice) });
  expect(await world('verify')).toMatchObject({ code: 1, stdout: expect.stringMatching(advice) });
  expect(await world('verify', '--content', JADE)).toMatchObject({ code: 0 });

  const plain = await startServer({ data });
  await until(() => advice.test(plain.log()));
  await expect(plain.joinBot(owner)).rejects.toMatchObject({
    code: 'mod-missing',
    message: expect.stringContaining('the mod "jade"'),
  });
  expect(await world('forget-mods', id)).toMatchObject({ code: 0 });
  expect((await plain.joinBot(owner)).session.admission.role).toBe('owner');
});
