import { createHash, timingSafeEqual } from 'node:crypto';
import type { EndedKey, Standing } from '../../../shared/protocol/api.ts';
import { newSecret } from '../../../shared/protocol/links.ts';
import { Refused } from '../../../shared/protocol/refusals.ts';
import type { Store } from '../database.ts';
import { type Database, type Statement, statement, type Tables } from '../database.ts';
import { endKeys, findEndedKeys } from './ended-keys.ts';
import { changeRoster, tryRosterChange } from './roster-change.ts';

export type MemberRow = Tables['members'];

const PASS_LIFE_MS = 24 * 3600 * 1000;
export const REQUEST_LIFE_MS = 7 * 24 * 3600 * 1000;

/** Keys are 128 random bits, so a plain hash is enough. */
export function hashOf(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}

export function isSameSecret(given: string | undefined, real: string | undefined): boolean {
  return (
    given !== undefined && real !== undefined && timingSafeEqual(Buffer.from(hashOf(given)), Buffer.from(hashOf(real)))
  );
}

export function memberByKey({ main }: Store, world: string, key: string): Promise<MemberRow | undefined> {
  return main.query
    .selectFrom('member_keys as keys')
    .innerJoin('members', (join) =>
      join.onRef('members.world', '=', 'keys.world').onRef('members.player', '=', 'keys.player'),
    )
    .selectAll('members')
    .where('keys.world', '=', world)
    .where('keys.key_hash', '=', hashOf(key))
    .executeTakeFirst();
}

/** The standings of those keys that belong to a member, or are waiting to. */
export async function standingsOf({ main }: Store, keys: { world: string; key: string }[]): Promise<Standing[]> {
  if (keys.length === 0) return [];
  const hashes = keys.map(({ key }) => hashOf(key));
  const among = (table: 'member_keys' | 'return_requests') =>
    main.query
      .selectFrom(`${table as 'return_requests'} as keys`)
      .innerJoin('members', (join) =>
        join.onRef('members.world', '=', 'keys.world').onRef('members.player', '=', 'keys.player'),
      )
      .innerJoin('worlds', 'worlds.id', 'keys.world')
      .selectAll('keys')
      .select(['worlds.name as worldName', 'members.name as playerName', 'role', 'banned'])
      .where('key_hash', 'in', hashes);
  // Read in one snapshot, or a key that is let in between the two reads would be in neither.
  const results = await main.atomically('read', [
    statement(among('member_keys')),
    statement(among('return_requests').where('asked_at', '>', Date.now() - REQUEST_LIFE_MS)),
  ]);
  type Row = Omit<Standing, 'key' | 'state'> & { key_hash: string; banned: number };
  const rows = results.flatMap((result) => result.rows as Row[]);
  return keys.flatMap(({ world, key }, at) => {
    const row = rows.find((each) => each.world === world && each.key_hash === hashes[at]);
    if (row === undefined) return [];
    const { player, playerName, role, code } = row;
    const worldName = row.banned ? '' : row.worldName;
    const state = code !== undefined ? 'waiting' : row.banned ? 'banned' : 'member';
    return [{ world, key, worldName, player, playerName, role, state, code }];
  });
}

/** Why each key ended, for those that belonged to a member within the last month. */
export async function endingsOf(store: Store, keys: { world: string; key: string }[]): Promise<EndedKey[]> {
  const rows = await findEndedKeys(
    store,
    keys.map(({ key }) => hashOf(key)),
  );
  return keys.flatMap(({ world, key }) => {
    const row = rows.find((each) => each.world === world && each.key_hash === hashOf(key));
    return row === undefined ? [] : { world, key, why: row.why };
  });
}

/** A statement that adds a key. It is a guard, which fails if the key already belongs to someone in that world. */
export function addKey({ query }: Database, row: Tables['member_keys']): Statement {
  return statement(
    query
      .insertInto('member_keys')
      .values(row)
      .onConflict((conflict) => conflict.doNothing()),
    true,
  );
}

/** Voids the ways by which someone new could still become this member: their pass, and requests in their name. */
export function dropClaims({ query }: Database, world: string, player: number): Statement[] {
  return [
    statement(
      query.updateTable('members').set({ pass_hash: null }).where('world', '=', world).where('player', '=', player),
    ),
    statement(query.deleteFrom('return_requests').where('world', '=', world).where('player', '=', player)),
  ];
}

/** Replaces all of a member's keys with one. If two devices do so at once, one wins and the other is signed out. */
export function replaceKeys(
  store: Store,
  world: string,
  { player, key, newKey }: { player: number; key: string; newKey: string },
): Promise<void> {
  const { main } = store;
  const ownKey = main.query
    .updateTable('member_keys')
    .set({ player })
    .where('world', '=', world)
    .where('key_hash', '=', hashOf(key));
  const steps = [
    statement(ownKey, true),
    ...endKeys(main, 'signed-out', world, player),
    ...dropClaims(main, world, player),
    addKey(main, { key_hash: hashOf(newKey), world, player }),
  ];
  return changeRoster(store, world, steps, new Refused('bad-key'));
}

/** A new pass voids the member's last one. Undefined if there is no such member. */
export async function issuePass(
  { main }: Store,
  world: string,
  player: number,
): Promise<{ pass: string; expiresAtMs: number } | undefined> {
  const issued = { pass: newSecret(), expiresAtMs: Date.now() + PASS_LIFE_MS };
  const { numUpdatedRows } = await main.query
    .updateTable('members')
    .set({ pass_hash: hashOf(issued.pass), pass_until: issued.expiresAtMs })
    .where('world', '=', world)
    .where('player', '=', player)
    .executeTakeFirst();
  return numUpdatedRows > 0n ? issued : undefined;
}

/** Undefined if the world has no owner who may come in. */
export async function issueOwnerPass(store: Store, world: string): ReturnType<typeof issuePass> {
  const owner = await store.main.query
    .selectFrom('members')
    .select('player')
    .where('world', '=', world)
    .where('role', '=', 'owner')
    .where('banned', '=', 0)
    .executeTakeFirst();
  return owner && issuePass(store, world, owner.player);
}

export function memberByPass({ main }: Store, world: string, pass: string): Promise<MemberRow | undefined> {
  return main.query
    .selectFrom('members')
    .selectAll()
    .where('world', '=', world)
    .where('pass_hash', '=', hashOf(pass))
    .where('pass_until', '>', Date.now())
    .executeTakeFirst();
}

/** Makes `key` the only key of the pass's member, once. False if the pass is not good. */
export async function redeemPass(store: Store, world: string, pass: string, key: string): Promise<boolean> {
  const { main } = store;
  const member = await memberByPass(store, world, pass);
  if (member === undefined) return false;
  const withPass = main.query.updateTable('members').where('world', '=', world).where('pass_hash', '=', hashOf(pass));
  return tryRosterChange(store, world, [
    statement(withPass.set({ pass_hash: null }), true),
    ...endKeys(main, 'signed-out', world, member.player),
    addKey(main, { key_hash: hashOf(key), world, player: member.player }),
  ]);
}
