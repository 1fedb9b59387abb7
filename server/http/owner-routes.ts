import type { Route } from '../../shared/protocol/api.ts';
import { Close } from '../../shared/protocol/messages.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import { inSlices } from '../room/in-slices.ts';
import { UnreadableWorld } from '../save/records.ts';
import { backUp, listBackups, readBackup } from '../store/backups.ts';
import { Superseded } from '../store/database.ts';
import { renewInvite, updateMember } from '../store/members.ts';
import { faultsOf, freshRecords, storedOptions } from '../store/upkeep.ts';
import { readSnapshot } from '../store/worlds.ts';
import type { Handlers } from './context.ts';

const DAMAGED_BACKUP = 'That backup is damaged. Choose another.';

/** The API checks that the caller owns the world before it runs any of these. */
export const ownerRoutes: Handlers<Extract<Route, `owner/${string}`>> = {
  async 'owner/kick'({ directory }, { world, player }) {
    await directory.send(world, { type: 'kick', player });
    return {};
  },

  async 'owner/ban'({ store, directory }, { world, player }) {
    const invite = await renewInvite(store, world, player).catch((error) => {
      throw error instanceof Superseded ? new Refused('not-found', 'There is no such guest.') : error;
    });
    await directory.send(world, { type: 'kick', player });
    return { invite };
  },

  async 'owner/unban'({ store }, { world, player }) {
    await updateMember(store, world, player, { banned: 0 });
    return {};
  },

  'owner/renew-invite': async ({ store }, { world }) => ({ invite: await renewInvite(store, world) }),

  async 'owner/options'({ directory }, { world, options }) {
    await directory.send(world, { type: 'commands', commands: [{ type: 'options', options }] });
    return {};
  },

  async 'owner/new-generation'({ directory }, { world }) {
    await directory.send(world, { type: 'commands', commands: [{ type: 'newGeneration' }] });
    return {};
  },

  async 'owner/reset'({ store, content, directory }, { world, seed }) {
    await directory.withWorldAtRest(world, Close.worldRestarting, async (lease) => {
      await backUp(store, world, 'reset');
      await lease.replace(
        freshRecords(content, seed, storedOptions((await readSnapshot(store, world))?.records ?? [])),
        0,
      );
    });
    return {};
  },

  'owner/backups': async ({ store }, { world }) => ({
    backups: (await listBackups(store, world)).map(({ world: _, ...backup }) => backup),
  }),

  async 'owner/rollback'({ store, content, directory }, { world, backup }) {
    const snapshot = await readBackup(store, world, backup).catch((error) => {
      throw error instanceof UnreadableWorld ? new Refused('world-damaged', DAMAGED_BACKUP) : error;
    });
    if (snapshot === undefined) throw new Refused('not-found', 'There is no such backup.');
    if ((await inSlices(faultsOf(content, snapshot.records))).length > 0)
      throw new Refused('world-damaged', DAMAGED_BACKUP);
    await directory.withWorldAtRest(world, Close.worldRestarting, async (lease) => {
      await backUp(store, world, 'rollback');
      await lease.replace(snapshot.records, snapshot.world.tiles_dug);
    });
    return {};
  },

  async 'owner/delete'({ store, directory, log }, { world }) {
    await directory.withWorldAtRest(world, Close.deleted, async (lease) => {
      await backUp(store, world, 'deletion');
      await lease.deleteWorld();
    });
    log.info({ world }, 'deleted a world');
    return {};
  },
};
