import { KEY_ENDINGS } from '../../shared/protocol/api.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import type { Store } from '../store/database.ts';
import { endingsOf, isSameSecret, type MemberRow, memberByKey } from '../store/members/keys.ts';
import { findWorld, type WorldRow } from '../store/worlds.ts';
import type { AdminContext } from './context.ts';

/** The refusal for a key that belongs to no member. If it once did, the message says what happened. */
export async function refusalOfKey(store: Store, world: string, key: string): Promise<Refused> {
  const [ended] = await endingsOf(store, [{ world, key }]);
  return new Refused('bad-key', ended && KEY_ENDINGS[ended.why]);
}

export async function requireMember(
  { store }: AdminContext,
  { world, key }: { world: string; key: string },
): Promise<MemberRow> {
  const member = await memberByKey(store, world, key);
  if (member === undefined) throw await refusalOfKey(store, world, key);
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
