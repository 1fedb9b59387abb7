import type { OwnerRoute } from '../../shared/protocol/api.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import type { Role } from '../../shared/protocol/roles.ts';
import { downloadRecording } from '../admin/exports.ts';
import { readJournals } from '../admin/journal.ts';
import { acts } from '../admin/members.ts';
import { ActRefused, backUpWorld, deleteWorld, resetWorld, rollBack } from '../admin/worlds.ts';
import { listBackups } from '../store/backups.ts';
import type { MemberRow } from '../store/members/keys.ts';
import type { ApiContext, Handlers } from './context.ts';

const MODERATOR_ROUTES: readonly OwnerRoute[] = [
  'owner/kick',
  'owner/ban',
  'owner/unban',
  'owner/let-in',
  'owner/turn-away',
  'owner/journal',
  // For the companions alone.
  'owner/options',
];

export function mayCall(role: Role, route: OwnerRoute): boolean {
  return role === 'owner' || (role === 'moderator' && MODERATOR_ROUTES.includes(route));
}

/** Logs the cause of a refused act for the host. The owner is told only what to do. */
function withCauseLogged<T>({ log }: ApiContext, world: string, act: Promise<T>): Promise<T> {
  return act.catch((error) => {
    if (error instanceof ActRefused) log.error({ world, cause: error.detail }, "called an owner's act off");
    throw error;
  });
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

  async 'owner/options'({ directory }, { world, options }, { role }) {
    if (role !== 'owner' && Object.keys(options).join() !== 'companions') throw new Refused('owner-only');
    await directory.send(world, { type: 'commands', commands: [{ type: 'options', options }] });
    return {};
  },

  async 'owner/new-generation'({ directory }, { world }) {
    await directory.send(world, { type: 'commands', commands: [{ type: 'newGeneration' }] });
    return {};
  },

  'owner/reset': (context, { world, seed, curse }) =>
    withCauseLogged(context, world, resetWorld(context, world, { seed, curse })).then(done),
  'owner/rollback': (context, { world, backup }) =>
    withCauseLogged(context, world, rollBack(context, world, backup)).then(done),
  'owner/delete': (context, { world }) => withCauseLogged(context, world, deleteWorld(context, world)).then(done),
  'owner/back-up': async (context, { world }) => ({
    backup: (await withCauseLogged(context, world, backUpWorld(context, world, 'manual'))).id,
  }),

  'owner/backups': async ({ store }, { world }) => ({
    backups: (await listBackups(store, world)).map(({ world: _, ...backup }) => backup),
  }),

  'owner/recording': (context, { world }) => downloadRecording(context, world),

  'owner/journal': async ({ store }, { world }) => ({ journals: await readJournals(store, world) }),
};
