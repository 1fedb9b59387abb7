import { sql, type UpdateObject, type UpdateQueryBuilder, type UpdateResult } from 'kysely';
import type { Member } from '../../../shared/protocol/api.ts';
import { MAX_COMPANIONS, MAX_MEMBERS, MAX_PLAYER_NUMBER } from '../../../shared/protocol/limits.ts';
import { newSecret } from '../../../shared/protocol/links.ts';
import { Refused } from '../../../shared/protocol/refusals.ts';
import { ROLES, type Role, rolesBelow } from '../../../shared/protocol/roles.ts';
import type { Store } from '../database.ts';
import { type Statement, statement, type Tables } from '../database.ts';
import { findWorld } from '../worlds.ts';
import { DistinctNames } from './distinct-names.ts';
import { endKeys } from './ended-keys.ts';
import { addKey, dropClaims, hashOf, type MemberRow, memberByKey } from './keys.ts';
import { changeRoster, tryRosterChange } from './roster-change.ts';

/**
 * The member that an act is aimed at. The act is refused unless their role is below `by`. Every role is below the
 * operator.
 */
export interface Target {
  player: number;
  by: Role | 'operator';
}

/** Each failed try means that another newcomer got in. */
const MAX_TRIES = 64;

export async function listMembers({ main }: Store, world: string): Promise<Member[]> {
  const rows = await main.query
    .selectFrom('members')
    .select(['player', 'name', 'role', 'banned', 'seen_at'])
    .where('world', '=', world)
    .orderBy('player')
    .execute();
  return rows.map(({ seen_at, banned, ...member }) => ({ ...member, banned: banned === 1, seenAtMs: seen_at }));
}

/** Adds a guest under a number and a name of their own, if the invite is still the world's at that very moment. */
export async function addGuest(
  store: Store,
  world: string,
  invite: string,
  key: string,
  wantedName: string,
): Promise<MemberRow> {
  const { main } = store;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    // Read the world's row first, so that any newcomer whom the next reads miss makes the guard below fail.
    const row = await findWorld(store, world);
    const [known, members] = await Promise.all([memberByKey(store, world, key), listMembers(store, world)]);
    if (known !== undefined) return known;
    if (row?.invite !== invite) throw new Refused('bad-invite');
    if (members.length >= MAX_MEMBERS || row.last_player >= MAX_PLAYER_NUMBER - MAX_COMPANIONS)
      throw new Refused('too-many-members');
    const player = row.last_player + 1;
    const name = new DistinctNames(members.map((member) => member.name)).take(wantedName);
    const guest = {
      world,
      player,
      name,
      role: 'guest' as const,
      banned: 0,
      kicked: 0,
      seen_at: Date.now(),
      pass_hash: null,
      pass_until: 0,
    };
    const unchanged = main.query
      .updateTable('worlds')
      .where('id', '=', world)
      .where('invite', '=', invite)
      .where('last_player', '=', row.last_player);
    const isAdded = await tryRosterChange(store, world, [
      statement(unchanged.set({ last_player: player }), true),
      statement(main.query.insertInto('members').values(guest)),
      addKey(main, { key_hash: hashOf(key), world, player }),
    ]);
    if (isAdded) return guest;
  }
  throw new Refused('unavailable');
}

function memberRow(
  { main }: Store,
  world: string,
  player: number,
): UpdateQueryBuilder<Tables, 'members', 'members', UpdateResult> {
  return main.query.updateTable('members').where('world', '=', world).where('player', '=', player);
}

/** Updates the fields of a member that affect nobody's rights. */
export async function updateMember(
  store: Store,
  { world, player }: MemberRow,
  changes: Partial<Pick<MemberRow, 'seen_at' | 'kicked'>>,
): Promise<void> {
  await memberRow(store, world, player).set(changes).execute();
}

/**
 * Renames members whose names look alike or are invisible, as format 1 allowed. The earliest keeps the name. False if
 * there were none.
 */
export async function numberTwins(store: Store, world: string, members: Member[]): Promise<boolean> {
  const names = new DistinctNames();
  const renames = members.flatMap((member) => {
    const name = names.take(member.name);
    return name === member.name ? [] : [statement(memberRow(store, world, member.player).set({ name }))];
  });
  return renames.length > 0 && tryRosterChange(store, world, renames);
}

function changeMember(
  store: Store,
  world: string,
  { player, by }: Target,
  changes: UpdateObject<Tables, 'members'>,
  more: Statement[] = [],
): Promise<void> {
  const target = memberRow(store, world, player).where('role', 'in', by === 'operator' ? ROLES : rolesBelow(by));
  const refusal = new Refused('not-found', 'There is no such member below your own role.');
  return changeRoster(store, world, [statement(target.set(changes), true), ...more], refusal);
}

/** Sets a new invite, and drops the requests to return that were made with the old one. */
function setInvite({ main: { query } }: Store, world: string, invite: string): Statement[] {
  return [
    statement(query.updateTable('worlds').set({ invite }).where('id', '=', world)),
    statement(query.deleteFrom('return_requests').where('world', '=', world)),
  ];
}

export async function renewInvite(store: Store, world: string): Promise<string> {
  const invite = newSecret();
  await changeRoster(store, world, setInvite(store, world, invite), new Refused('bad-key'));
  return invite;
}

export function renameWorld(store: Store, world: string, name: string): Promise<void> {
  const rename = store.main.query.updateTable('worlds').set({ name }).where('id', '=', world);
  return changeRoster(store, world, [statement(rename)], new Refused('bad-key'));
}

export function kickMember(store: Store, world: string, target: Target): Promise<void> {
  return changeMember(store, world, target, { kicked: 1 });
}

/** Bans a member. They know the invite, so it is renewed in the same step. Returns the new invite. */
export async function banMember(store: Store, world: string, target: Target): Promise<string> {
  const invite = newSecret();
  // A banned owner (only the operator can ban one) keeps the role, or lifting the ban would leave the world with no
  // owner.
  const role = sql<Role>`case role when 'owner' then role else 'guest' end`;
  await changeMember(store, world, target, { banned: 1, role, pass_hash: null }, setInvite(store, world, invite));
  return invite;
}

export function unbanMember(store: Store, world: string, target: Target): Promise<void> {
  return changeMember(store, world, target, { banned: 0 });
}

export function removeMember(store: Store, world: string, target: Target): Promise<void> {
  const { main } = store;
  const { player } = target;
  return changeMember(store, world, target, { kicked: 1 }, [
    ...endKeys(main, 'removed', world, player),
    ...dropClaims(main, world, player),
    statement(main.query.deleteFrom('members').where('world', '=', world).where('player', '=', player)),
  ]);
}

/** Changes a member's role. A pass or a request that was made for a guest must not come to open a higher role. */
function giveRole(store: Store, world: string, player: number, role: Role): Statement[] {
  const member = memberRow(store, world, player).where('role', '!=', 'owner').where('banned', '=', 0);
  return [statement(member.set({ role }), true), ...dropClaims(store.main, world, player)];
}

const NOT_ELIGIBLE = 'Only another member who is not banned can be given a role.';

export function setRole(store: Store, world: string, player: number, role: 'moderator' | 'guest'): Promise<void> {
  return changeRoster(store, world, giveRole(store, world, player, role), new Refused('not-found', NOT_ELIGIBLE));
}

export function handOver(store: Store, world: string, owner: number, heir: number): Promise<void> {
  const stepDown = memberRow(store, world, owner).where('role', '=', 'owner').set({ role: 'moderator' });
  const steps = [...giveRole(store, world, heir, 'owner'), statement(stepDown, true)];
  return changeRoster(store, world, steps, new Refused('not-found', NOT_ELIGIBLE));
}
