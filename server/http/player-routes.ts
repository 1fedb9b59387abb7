import type { WorldOptions } from '../../shared/game/view.ts';
import type { Route } from '../../shared/protocol/api.ts';
import { newSecret } from '../../shared/protocol/links.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import { isLoopback } from '../config.ts';
import {
  addGuest,
  hashOf,
  isSameSecret,
  issuePass,
  listMembers,
  memberByKey,
  redeemPass,
  updateMember,
} from '../store/members.ts';
import { freshRecords } from '../store/upkeep.ts';
import { countPlayWorlds, findWorld, insertWorld, newWorldId, type WorldRow } from '../store/worlds.ts';
import { type Caller, type Context, type Handlers, requireMember } from './context.ts';

/** A member's time of last joining is kept to this, so that a burst of reconnections is not a burst of writes. */
const SEEN_GRAIN_MS = 60_000;

function mayCreate({ config, hostKey }: Context, given: string | undefined, caller: Caller): boolean {
  return config.openCreation || caller.isLocal || caller.isAdmin || isSameSecret(given, hostKey);
}

interface NewWorld {
  name: string;
  seed?: number;
  options?: Partial<WorldOptions>;
  owner?: { key: string; playerName: string };
}

export async function makeWorld(
  { store, content, log }: Context,
  { name, seed, options, owner }: NewWorld,
  purpose: WorldRow['purpose'],
): Promise<{ world: string; invite: string }> {
  const world = { id: newWorldId(), name, invite: newSecret(), tiles_dug: 0 };
  const members = (owner === undefined ? [] : [owner]).map(({ key, playerName }) => ({
    player: 1,
    name: playerName,
    role: 'owner' as const,
    key_hash: hashOf(key),
    banned: 0,
    seen_at: Date.now(),
  }));
  await insertWorld(store, { world, members, records: freshRecords(content, seed, options) }, purpose);
  if (purpose === 'play') log.info({ world: world.id }, 'created a world');
  return { world: world.id, invite: world.invite };
}

async function requireWorld({ store }: Context, id: string): Promise<WorldRow> {
  const world = await findWorld(store, id);
  if (world === undefined) throw new Refused('bad-key');
  return world;
}

/** The same refusal whether the world is missing or the invite is wrong. */
async function requireInvite({ store }: Context, id: string, invite: string | undefined): Promise<WorldRow> {
  const world = await findWorld(store, id);
  if (world === undefined || !isSameSecret(invite, world.invite))
    throw new Refused(invite === undefined ? 'bad-key' : 'bad-invite');
  return world;
}

export const playerRoutes: Handlers<Exclude<Route, `${string}/${string}`>> = {
  info: async (context, { hostKey }, caller) => ({
    build: context.build,
    mayCreate: mayCreate(context, hostKey, caller),
    localOnly: isLoopback(context.config.host) && context.config.publicUrl === undefined,
    publicUrl: context.config.publicUrl ?? null,
  }),

  async create(context, { key, hostKey, playerName, ...rest }, caller) {
    if (!mayCreate(context, hostKey, caller)) throw new Refused('host-link-needed');
    if ((await countPlayWorlds(context.store)) >= context.config.maxWorlds) throw new Refused('too-many-worlds');
    return makeWorld(context, { ...rest, owner: { key, playerName } }, 'play');
  },

  async peek(context, { world, key, invite }) {
    const member = key === undefined ? undefined : await memberByKey(context.store, world, key);
    if (member?.banned) throw new Refused('banned');
    const { name } = await (member === undefined
      ? requireInvite(context, world, invite)
      : requireWorld(context, world));
    return { name, playerName: member?.name ?? null };
  },

  async join(context, { world, key, invite, pass, playerName, build }, { isAdmin }) {
    const { store, directory } = context;
    if (build !== undefined && build !== context.build) throw new Refused('outdated');
    let member = await memberByKey(store, world, key);
    if (member === undefined && pass !== undefined) {
      member = await redeemPass(store, world, pass, key);
      if (member === undefined) throw new Refused('bad-pass');
    }
    if (member === undefined) {
      const row = await requireInvite(context, world, invite);
      if (playerName === undefined) throw new Refused('name-needed');
      member = await addGuest(store, world, row.invite, key, playerName);
    }
    if (member.banned) throw new Refused('banned');
    const { player, name, role } = member;
    const { seating } = await directory.send(world, { type: 'admit', ticket: { player, name, isExempt: isAdmin } });
    // A ban that came while the world was loading found no seat to void.
    await requireMember(context, { world, key });
    const row = await requireWorld(context, world);
    if (seating === undefined) throw new Refused('unavailable');
    // A full disk must not keep a member out of a world that is running.
    if (Date.now() - member.seen_at > SEEN_GRAIN_MS)
      await updateMember(store, world, player, { seen_at: Date.now() }).catch(() => {});
    return { ...seating, world: { id: world, name: row.name }, player, playerName: name, role, invite: row.invite };
  },

  async members(context, request) {
    await requireMember(context, request);
    return {
      members: await listMembers(context.store, request.world),
      invite: (await requireWorld(context, request.world)).invite,
    };
  },

  async pass(context, request) {
    const member = await requireMember(context, request);
    const player = request.player ?? member.player;
    if (player !== member.player && member.role !== 'owner') throw new Refused('owner-only');
    const issued = await issuePass(context.store, request.world, player);
    if (issued === undefined) throw new Refused('not-found', 'There is no such member.');
    return issued;
  },
};
