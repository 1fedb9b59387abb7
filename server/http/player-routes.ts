import type { Member, Route } from '../../shared/protocol/api.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import { requireInvite, requireMember, requireWorld } from '../admin/access.ts';
import { createWorld } from '../admin/create-world.ts';
import { join } from '../admin/join.ts';
import { acts } from '../admin/members.ts';
import { withProgress } from '../admin/progress.ts';
import { isLoopback } from '../config.ts';
import { findHostLink } from '../store/host-links.ts';
import { endingsOf, issuePass, memberByKey, memberByPass, standingsOf } from '../store/members/keys.ts';
import { listMembers, numberTwins } from '../store/members/members.ts';
import { askToReturn, listRequests, withdrawRequests } from '../store/members/return-requests.ts';
import { publicUrlOf } from '../store/settings.ts';
import type { ApiContext, Caller, Handlers } from './context.ts';
import { cookieKeyOf } from './key-cookies.ts';

function needsNoHostLink({ config }: ApiContext, { isAdmin, isLocal }: Caller): boolean {
  return config.openCreation || isAdmin || isLocal;
}

/** Numbers the members whose names look alike, so that a list of them can be chosen from. */
async function distinctMembers({ store, directory }: ApiContext, world: string): Promise<Member[]> {
  const members = await listMembers(store, world);
  if (!(await numberTwins(store, world, members))) return members;
  await directory.refresh(world);
  return listMembers(store, world);
}

export const playerRoutes: Handlers<Exclude<Route, `${string}/${string}`>> = {
  async info(context, { hostKey }, caller) {
    const publicUrl = (await publicUrlOf(context.store, context.config)) ?? null;
    const isHostKey = (await findHostLink(context.store, hostKey)) !== undefined;
    return {
      build: context.pageBuild,
      release: context.release,
      contentHash: context.contentHash,
      mayCreate: isHostKey || needsNoHostLink(context, caller),
      difficulties: Object.keys(context.content.balance.difficulty),
      mods: context.mods.map(({ name, version }) => ({ name, version })),
      isHostKey,
      localOnly: isLoopback(context.config.host) && publicUrl === null,
      publicUrl,
    };
  },

  async create(context, { key, hostKey, playerName, ...world }, caller) {
    const hostLink = await findHostLink(context.store, hostKey);
    if (hostLink === undefined && !needsNoHostLink(context, caller)) throw new Refused('host-link-needed');
    return createWorld(context, { ...world, owner: { key, playerName } }, hostLink);
  },

  async peek(context, { world, key, pass, invite }) {
    let member = key === undefined ? undefined : await memberByKey(context.store, world, key);
    if (member === undefined && pass !== undefined) {
      member = await memberByPass(context.store, world, pass);
      if (member === undefined) throw new Refused('bad-pass');
    }
    if (member?.banned) throw new Refused('banned');
    const { name } = await (member === undefined
      ? requireInvite(context, world, invite)
      : requireWorld(context, world));
    return { name, playerName: member?.name ?? null };
  },

  async standings({ store }, { keys, cookieKey }, { cookies }) {
    const kept = cookies
      .open(cookieKey)
      .filter((cookie) => !keys.some(({ world, key }) => world === cookie.world && key === cookie.key));
    const standings = await standingsOf(store, [...keys, ...kept]);
    return { standings: await withProgress(store, standings), ended: await endingsOf(store, keys) };
  },

  async forget({ store, directory }, { key }, { cookies }) {
    for (const world of await withdrawRequests(store, key)) await directory.refresh(world);
    cookies.drop(key);
    return {};
  },

  async join(context, request, { isAdmin, cookies }) {
    if (request.build !== undefined && request.build !== context.pageBuild) throw new Refused('outdated');
    const reply = await join(context, request, isAdmin);
    cookies.keep(request.world, reply.player, request.key);
    return { ...reply, cookieKey: cookieKeyOf(request.key) };
  },

  async 'no-websocket'(context, request, { address }) {
    await requireMember(context, request);
    context.metrics.refusals.inc({ reason: 'no-websocket', address });
    return {};
  },

  async members(context, request) {
    const { role, player } = await requireMember(context, request);
    const [{ name, invite }, members, requests] = await Promise.all([
      requireWorld(context, request.world),
      distinctMembers(context, request.world),
      listRequests(context.store, request.world, role),
    ]);
    return { name, you: player, members, invite, requests };
  },

  async pass(context, request) {
    const member = await requireMember(context, request);
    const player = request.player ?? member.player;
    if (player !== member.player && member.role !== 'owner') throw new Refused('owner-only');
    const issued = await issuePass(context.store, request.world, player);
    if (issued === undefined) throw new Refused('not-found', 'There is no such member.');
    return issued;
  },

  async 'replace-key'(context, { world, key, newKey }, { cookies }) {
    const isDone = (await memberByKey(context.store, world, key)) === undefined;
    const { player } = await requireMember(context, { world, key: isDone ? newKey : key });
    if (!isDone) await acts.replaceKeys(context, world, { player, key, newKey });
    cookies.keep(world, player, newKey);
    return {};
  },

  async names(context, { world, invite }) {
    await requireInvite(context, world, invite);
    const members = (await distinctMembers(context, world)).filter(({ banned }) => !banned);
    return { members: members.map(({ player, name, role }) => ({ player, name, role })) };
  },

  async 'ask-to-return'(context, request) {
    await requireInvite(context, request.world, request.invite);
    const code = await askToReturn(context.store, request);
    await context.directory.refresh(request.world);
    return { code };
  },
};
