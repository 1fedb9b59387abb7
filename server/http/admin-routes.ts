import type { Route } from '../../shared/protocol/api.ts';
import { Close } from '../../shared/protocol/messages.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import { createTestWorld } from '../admin/create-world.ts';
import { deleteAllBackups } from '../store/backups.ts';
import { findWorld } from '../store/worlds.ts';
import type { Context, Handlers } from './context.ts';

async function requireTestWorld({ store }: Context, world: string): Promise<void> {
  const purpose = (await findWorld(store, world))?.purpose ?? 'play';
  if (purpose === 'play') throw new Refused('not-found', 'There is no such test world.');
}

/** The API checks the admin token before it runs any of these. */
export const adminRoutes: Handlers<Extract<Route, `admin/${string}`>> = {
  'admin/create': createTestWorld,

  async 'admin/stage'(context, { world, stagings }) {
    await requireTestWorld(context, world);
    await context.directory.send(world, {
      type: 'commands',
      commands: stagings.map((staging) => ({ type: 'stage', staging })),
    });
    return {};
  },

  async 'admin/ticks'(context, { world }) {
    await requireTestWorld(context, world);
    return { counts: (await context.directory.send(world, { type: 'ticks' })).tickCounts ?? {} };
  },

  async 'admin/delete'(context, { world }) {
    await requireTestWorld(context, world);
    await context.directory.withWorldAtRest(world, Close.deleted, (lease) => lease.deleteWorld());
    await deleteAllBackups(context.store, world);
    return {};
  },
};
