import { createHash, timingSafeEqual } from 'node:crypto';
import type { Member } from '../../shared/protocol/api.ts';
import { MAX_MEMBERS } from '../../shared/protocol/limits.ts';
import { newSecret } from '../../shared/protocol/links.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import { Superseded, statement, type Tables } from './database.ts';
import type { Store } from './store.ts';

export type MemberRow = Tables['members'];

const PASS_LIFE_MS = 24 * 3600 * 1000;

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
    .selectFrom('members')
    .selectAll()
    .where('world', '=', world)
    .where('key_hash', '=', hashOf(key))
    .executeTakeFirst();
}

export async function listMembers({ main }: Store, world: string): Promise<Member[]> {
  const rows = await main.query
    .selectFrom('members')
    .selectAll()
    .where('world', '=', world)
    .orderBy('player')
    .execute();
  return rows.map(({ player, name, role, banned, seen_at }) => ({
    player,
    name,
    role,
    banned: banned === 1,
    seenAtMs: seen_at,
  }));
}

/** Adds a guest, if the invite is still the world's at that very moment. */
export async function addGuest(
  store: Store,
  world: string,
  invite: string,
  key: string,
  name: string,
): Promise<MemberRow> {
  const { query } = store.main;
  const members = query.selectFrom('members').where('world', '=', world);
  const { count } = await members.select(({ fn }) => fn.countAll().as('count')).executeTakeFirstOrThrow();
  if (Number(count) >= MAX_MEMBERS) throw new Refused('too-many-members');
  const player = members.select((eb) => eb(eb.fn.coalesce(eb.fn.max('player'), eb.lit(0)), '+', eb.lit(1)).as('next'));
  const row = {
    world,
    player,
    name,
    role: 'guest' as const,
    key_hash: hashOf(key),
    banned: 0,
    seen_at: Date.now(),
    pass_hash: null,
    pass_until: 0,
  };
  await store.main
    .atomically('write', [
      // This also locks the world's row, so two newcomers get two numbers.
      statement(query.updateTable('worlds').set({ invite }).where('id', '=', world).where('invite', '=', invite), true),
      statement(
        query
          .insertInto('members')
          .values(row)
          .onConflict((conflict) => conflict.columns(['world', 'key_hash']).doNothing()),
      ),
    ])
    .catch((error) => Promise.reject(error instanceof Superseded ? new Refused('bad-invite') : error));
  const member = await memberByKey(store, world, key);
  if (member === undefined) throw new Refused('bad-invite');
  return member;
}

/** False if there is no such member. */
export async function updateMember(
  { main }: Store,
  world: string,
  player: number,
  changes: Partial<MemberRow>,
): Promise<boolean> {
  const result = await main.query
    .updateTable('members')
    .set(changes)
    .where('world', '=', world)
    .where('player', '=', player)
    .executeTakeFirst();
  return result.numUpdatedRows > 0n;
}

/** A new pass voids the member's last one. */
export async function issuePass(
  store: Store,
  world: string,
  player: number,
): Promise<{ pass: string; expiresAtMs: number } | undefined> {
  const issued = { pass: newSecret(), expiresAtMs: Date.now() + PASS_LIFE_MS };
  return (await updateMember(store, world, player, { pass_hash: hashOf(issued.pass), pass_until: issued.expiresAtMs }))
    ? issued
    : undefined;
}

/** Moves the pass's member to a new key, once. The old key stops working. */
export function redeemPass({ main }: Store, world: string, pass: string, key: string): Promise<MemberRow | undefined> {
  return main.query
    .updateTable('members')
    .set({ key_hash: hashOf(key), pass_hash: null })
    .where('world', '=', world)
    .where('pass_hash', '=', hashOf(pass))
    .where('pass_until', '>', Date.now())
    .returningAll()
    .executeTakeFirst();
}

/** With `banned`, bans that guest in the same step, and then fails with `Superseded` if there is no such guest. */
export async function renewInvite({ main }: Store, world: string, banned?: number): Promise<string> {
  const invite = newSecret();
  const guests = main.query.updateTable('members').where('world', '=', world).where('role', '=', 'guest');
  await main.atomically('write', [
    statement(main.query.updateTable('worlds').set({ invite }).where('id', '=', world)),
    ...(banned === undefined
      ? []
      : [statement(guests.where('player', '=', banned).set({ banned: 1, pass_hash: null }), true)]),
  ]);
  return invite;
}
