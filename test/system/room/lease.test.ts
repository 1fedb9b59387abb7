import { afterAll, expect, test } from 'vitest';
import { freshRecords } from '../../../server/admin/new-world.ts';
import { Superseded } from '../../../server/store/database.ts';
import { ADMIN_LEASE_HOLDER, Lease } from '../../../server/store/lease.ts';
import { openStore } from '../../../server/store/store.ts';
import { insertWorld } from '../../../server/store/worlds.ts';
import { cleanUp, onCleanup, tempFolder } from '../../support/server.ts';
import { content } from '../../support/world.ts';

afterAll(cleanUp);

const ID = 'aaaaaaaaaaaa';

/** A store whose leases run out, as in a cluster. */
async function storeWithWorld() {
  const store = await openStore({ data: tempFolder(), role: 'writer' });
  onCleanup(() => store.close());
  const world = { id: ID, name: 'A world', invite: 'invite', tiles_dug: 0 };
  const restore = () => insertWorld(store, { world, members: [], records: freshRecords(content) }, 'play');
  await restore();
  return { store, restore, worlds: store.main.query.updateTable('worlds') };
}

test('a lease that has lapsed stays with a holder who is still renewing it', async () => {
  const { store, worlds } = await storeWithWorld();
  const lease = await Lease.take(store, ID, 'living');
  await worlds.set({ held_until: 0 }).execute();
  expect(await Lease.take(store, ID, 'rival')).toBeUndefined();
  await expect(lease.save([], 1)).resolves.toBeUndefined();
  await lease.release();
});

test('a holder from before a deletion cannot write to the restored world, even under the same name', async () => {
  const { store, restore, worlds } = await storeWithWorld();
  const stale = await Lease.take(store, ID, 'room');
  await worlds.set({ holder: null }).execute();
  const deleter = await Lease.take(store, ID, ADMIN_LEASE_HOLDER);
  await deleter.deleteWorld();
  await restore();
  const current = await Lease.take(store, ID, 'room');
  await expect(stale.save([], 1)).rejects.toThrow(Superseded);
  await expect(current.save([], 2)).resolves.toBeUndefined();
  for (const lease of [stale, deleter, current]) await lease.release();
});
