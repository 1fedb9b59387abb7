import type { Backup, OwnerRoute } from '../../shared/protocol/api.ts';
import { Close } from '../../shared/protocol/messages.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import type { Role } from '../../shared/protocol/roles.ts';
import { faultsOf, freshRecords, type Kept, keptOf, withKept } from '../admin/housekeeping.ts';
import { readJournals } from '../admin/journal.ts';
import { acts } from '../admin/members.ts';
import { inSlices } from '../in-slices.ts';
import { messageOf } from '../plain-error.ts';
import { UnreadableWorld } from '../records.ts';
import { backUp, listBackups, readBackup } from '../store/backups.ts';
import type { MemberRow } from '../store/members/keys.ts';
import { readSnapshot } from '../store/worlds.ts';
import type { Context, Handlers } from './context.ts';

const DAMAGED_BACKUP = 'That backup is damaged. Choose another.';

const MODERATOR_ROUTES: readonly OwnerRoute[] = [
  'owner/kick',
  'owner/ban',
  'owner/unban',
  'owner/let-in',
  'owner/turn-away',
  'owner/journal',
];

export function mayCall(role: Role, route: OwnerRoute): boolean {
  return role === 'owner' || (role === 'moderator' && MODERATOR_ROUTES.includes(route));
}

/** Nothing is rewritten or deleted unless it can be undone. */
async function backUpFirst({ store, log }: Context, world: string, reason: Backup['reason']): Promise<void> {
  await backUp(store, world, reason).catch((error) => {
    log.error({ world, cause: messageOf(error) }, `called a ${reason} off, because no backup could be made`);
    throw new Refused('unavailable', 'No backup could be made first, so the world was left as it is. Tell the host.');
  });
}

async function keptToday({ store }: Context, world: string): Promise<Kept | undefined> {
  return keptOf((await readSnapshot(store, world))?.records ?? []);
}

const done = (): Record<string, never> => ({});

/** The API finds the caller, and checks `mayCall`, before it runs any of these. */
export const ownerRoutes: Handlers<OwnerRoute, MemberRow> = {
  'owner/kick': (context, { world, player }, { role }) => acts.kick(context, world, { player, by: role }).then(done),
  'owner/ban': async (context, { world, player }, { role }) => ({
    invite: await acts.ban(context, world, { player, by: role }),
  }),
  'owner/unban': (context, { world, player }, { role }) => acts.unban(context, world, { player, by: role }).then(done),
  'owner/let-in': (context, { world, code }, { role }) =>
    acts.answerRequest(context, world, { code, by: role, isLetIn: true }).then(done),
  'owner/turn-away': (context, { world, code }, { role }) =>
    acts.answerRequest(context, world, { code, by: role, isLetIn: false }).then(done),
  'owner/remove': (context, { world, player }, { role }) =>
    acts.remove(context, world, { player, by: role }).then(done),
  'owner/role': (context, { world, player, role }) => acts.setRole(context, world, player, role).then(done),
  'owner/hand-over': (context, { world, player }, owner) =>
    acts.handOver(context, world, owner.player, player).then(done),
  'owner/rename': (context, { world, name }) => acts.rename(context, world, name).then(done),
  'owner/renew-invite': async (context, { world }) => ({ invite: await acts.renewInvite(context, world) }),

  async 'owner/options'({ directory }, { world, options }) {
    await directory.send(world, { type: 'commands', commands: [{ type: 'options', options }] });
    return {};
  },

  async 'owner/new-generation'({ directory }, { world }) {
    await directory.send(world, { type: 'commands', commands: [{ type: 'newGeneration' }] });
    return {};
  },

  async 'owner/reset'(context, { world, seed, curse }) {
    const { content, directory } = context;
    await directory.withWorldAtRest(world, Close.worldRestarting, async (lease) => {
      const { options, cursesOpen = 0 } = (await keptToday(context, world)) ?? {};
      if (curse !== undefined && !content.curses.slice(0, cursesOpen).some(({ id }) => id === curse))
        throw new Refused('bad-request', 'No win of this crew has opened that curse.');
      await backUpFirst(context, world, 'reset');
      await lease.replace(freshRecords(content, seed, options, { curse: curse ?? '', cursesOpen }), 0, 'reset');
    });
    return {};
  },

  'owner/backups': async ({ store }, { world }) => ({
    backups: (await listBackups(store, world)).map(({ world: _, ...backup }) => backup),
  }),

  'owner/journal': ({ store }, { world }) =>
    readJournals(store, world).catch((error) => {
      throw error instanceof UnreadableWorld ? new Refused('world-damaged') : error;
    }),

  async 'owner/rollback'(context, { world, backup }) {
    const { store, content, directory } = context;
    const snapshot = await readBackup(store, world, backup).catch((error) => {
      throw error instanceof UnreadableWorld ? new Refused('world-damaged', DAMAGED_BACKUP) : error;
    });
    if (snapshot === undefined) throw new Refused('not-found', 'There is no such backup.');
    if ((await inSlices(faultsOf(content, snapshot.records))).length > 0)
      throw new Refused('world-damaged', DAMAGED_BACKUP);
    await directory.withWorldAtRest(world, Close.worldRestarting, async (lease) => {
      await backUpFirst(context, world, 'rollback');
      const records = await inSlices(withKept(snapshot.records, await keptToday(context, world)));
      await lease.replace(records, snapshot.world.tiles_dug, 'rollback');
    });
    return {};
  },

  async 'owner/delete'(context, { world }) {
    const { directory } = context;
    await directory.withWorldAtRest(world, Close.deleted, async (lease) => {
      await backUpFirst(context, world, 'deletion');
      await lease.deleteWorld();
    });
    return {};
  },
};
