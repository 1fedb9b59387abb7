import { Refused } from '../../shared/protocol/refusals.ts';
import { isSameSecret, type MemberRow, memberByKey } from '../store/members/keys.ts';
import { findWorld, type WorldRow } from '../store/worlds.ts';
import type { AdminContext } from './context.ts';

export async function requireMember(
  { store }: AdminContext,
  { world, key }: { world: string; key: string },
): Promise<MemberRow> {
  const member = await memberByKey(store, world, key);
  if (member === undefined) throw new Refused('bad-key');
  if (member.banned) throw new Refused('banned');
  return member;
}

export async function requireWorld({ store }: AdminContext, id: string): Promise<WorldRow> {
  const world = await findWorld(store, id);
  if (world === undefined) throw new Refused('bad-key');
  return world;
}

/** The same refusal whether the world is missing or the invite is wrong. */
export async function requireInvite(
  { store }: AdminContext,
  id: string,
  invite: string | undefined,
): Promise<WorldRow> {
  const world = await findWorld(store, id);
  if (world === undefined || !isSameSecret(invite, world.invite))
    throw new Refused(invite === undefined ? 'bad-key' : 'bad-invite');
  return world;
}
