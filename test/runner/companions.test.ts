import { expect, test } from 'vitest';
import { withChecksum } from '../../server/records.ts';
import { preservedSettingsOf, withPreservedSettings } from '../../server/save/preserved.ts';
import { tileAtColumn } from '../../shared/hex/tile.ts';
import { TOCK } from '../support/companions.ts';
import { memoryWorld, sleep, until } from '../support/memory.ts';

async function withTock(options) {
  const world = memoryWorld({ companions: 1, ...options });
  const person = await world.join();
  await until(() => person.view.crew.get(TOCK)?.isAway === false);
  return { world, person };
}

test('a client sees a companion, which hears its ping and says what it will do', async () => {
  const { world, person } = await withTock();
  const tile = tileAtColumn(5, 0);
  person.session.act({ type: 'ping', tile });
  await until(() => person.view.crew.get(TOCK).errand === 'dig');
  await until(() => person.view.terrain.isOpen(tile));
  expect(person.view.crew.get(TOCK)).toMatchObject({ name: 'Tock', isCompanion: true });
  expect(await person.session.differences()).toEqual([]);
  expect((await world.send({ type: 'report' })).report).toMatchObject({ players: ['Bot 2'], companions: ['Tock'] });
});

test('a companion keeps no world loaded, and is there again with its charms, though it is no member', async () => {
  const { world, person } = await withTock();
  const charms = [world.server.world.catalog.content.charms[0].id];
  await world.stage({ type: 'charms', player: TOCK, charms });
  await person.leave();
  await until(() => world.server.live === undefined);
  const back = await world.join({ name: 'Bot 2' });
  await until(() => back.view.crew.has(TOCK));
  expect(back.view.crew.get(TOCK).worn).toEqual(charms);
});

test('a world with a companion still waits for its only person', async () => {
  const { world, person } = await withTock();
  person.session.attention = 'inMenu';
  await sleep(1000);
  const { tick } = world.server.world;
  await sleep(1000);
  expect(world.server.world.tick).toBe(tick);
});

test('a person is seated in a world that a companion has filled', async () => {
  const { world, person } = await withTock({ maxPlayers: 2 });
  const friend = await world.join();
  await until(() => person.view.crew.has(friend.id));
  expect(person.view.crew.has(TOCK)).toBe(false);
});

test('a rollback to before a companion was sent home leaves it at home, and what it then held in the stash', async () => {
  const { world, person } = await withTock();
  await world.stage({ type: 'give', player: TOCK, items: { stew: 3 } });
  await world.send({ type: 'save' });
  const backup = world.disk.records.map(withChecksum);
  await world.run({ type: 'options', options: { companions: 0 } });
  await person.leave();
  await until(() => world.server.live === undefined);
  world.disk.replace(withPreservedSettings(backup, preservedSettingsOf(world.disk.records.map(withChecksum))));
  const { view } = await world.join({ name: 'Bot 2' });
  expect({ isThere: view.crew.has(TOCK), stew: view.stash.get('stew') }).toEqual({ isThere: false, stew: 3 });
});
