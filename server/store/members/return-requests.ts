import { randomInt } from 'node:crypto';
import type { ReturnRequest } from '../../../shared/protocol/api.ts';
import { MAX_KEYS_PER_MEMBER, MAX_RETURN_REQUESTS } from '../../../shared/protocol/limits.ts';
import { Refused } from '../../../shared/protocol/refusals.ts';
import { type Role, rolesBelow } from '../../../shared/protocol/roles.ts';
import type { Store } from '../database.ts';
import { type Statement, statement } from '../database.ts';
import { addKey, hashOf, REQUEST_LIFE_MS } from './keys.ts';
import { changeRoster, tryRosterChange } from './roster-change.ts';

type StoredRequest = ReturnRequest & { key_hash: string; role: Role };

function openRequests({ main }: Store, world: string): Promise<StoredRequest[]> {
  return main.query
    .selectFrom('return_requests as requests')
    .innerJoin('members', (join) =>
      join.onRef('members.world', '=', 'requests.world').onRef('members.player', '=', 'requests.player'),
    )
    .select(['requests.player', 'name', 'role', 'code', 'key_hash'])
    .where('requests.world', '=', world)
    .where('asked_at', '>', Date.now() - REQUEST_LIFE_MS)
    .orderBy('asked_at')
    .execute();
}

/** The requests to return that someone with this role may answer, the oldest first. */
export async function listRequests(store: Store, world: string, by: Role): Promise<ReturnRequest[]> {
  const requests = (await openRequests(store, world)).filter(({ role }) => rolesBelow(by).includes(role));
  return requests.map(({ player, name, code }) => ({ player, name, code }));
}

/** Stores a request to return. Returns the code by which whoever answers can tell it from another in the same name. */
export async function askToReturn(
  store: Store,
  { world, invite, player, key }: { world: string; invite: string; player: number; key: string },
): Promise<number> {
  const { query } = store.main;
  const requests = await openRequests(store, world);
  const earlier = requests.find(({ key_hash }) => key_hash === hashOf(key));
  if (earlier !== undefined) return earlier.code;
  if (requests.length >= MAX_RETURN_REQUESTS) throw new Refused('too-many-requests');
  const request = { key_hash: hashOf(key), world, player, code: randomInt(1000, 10_000), asked_at: Date.now() };
  const member = query
    .selectFrom('members')
    .select('player')
    .where('world', '=', world)
    .where('player', '=', player)
    .where('role', '!=', 'owner')
    .where('banned', '=', 0);
  if ((await member.executeTakeFirst()) === undefined)
    throw new Refused('not-found', 'Nobody can be let back in as that player.');
  const count = query
    .selectFrom('return_requests')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .where('world', '=', world);
  const stillAllowed = query
    .updateTable('worlds')
    .set({ invite })
    .where('id', '=', world)
    .where('invite', '=', invite)
    .where(({ exists }) => exists(member))
    .where(count, '<', MAX_RETURN_REQUESTS);
  const lapsed = query
    .deleteFrom('return_requests')
    .where('world', '=', world)
    .where('asked_at', '<=', Date.now() - REQUEST_LIFE_MS);
  const insert = query
    .insertInto('return_requests')
    .values(request)
    .onConflict((conflict) => conflict.doNothing());
  // On a conflict, the next try draws another code, or fails the check above.
  await changeRoster(
    store,
    world,
    [statement(lapsed), statement(stillAllowed, true), statement(insert, true)],
    new Refused('unavailable'),
  );
  return request.code;
}

function closeRequest({ main }: Store, world: string, keyHash: string): Statement {
  return statement(
    main.query.deleteFrom('return_requests').where('world', '=', world).where('key_hash', '=', keyHash),
    true,
  );
}

/** Withdraws a key's requests to return, and returns the worlds in which it was waiting. */
export async function withdrawRequests(store: Store, key: string): Promise<string[]> {
  const rows = await store.main.query
    .selectFrom('return_requests')
    .select('world')
    .where('key_hash', '=', hashOf(key))
    .execute();
  for (const { world } of rows) await tryRosterChange(store, world, [closeRequest(store, world, hashOf(key))]);
  return rows.map(({ world }) => world);
}

/** Grants or denies a request to return. The member keeps their other keys, so a mistaken yes locks nobody out. */
export async function answerRequest(
  store: Store,
  world: string,
  { code, by, isLetIn }: { code: number; by: Role; isLetIn: boolean },
): Promise<void> {
  const gone = new Refused('not-found', 'That request was already answered or withdrawn.');
  const request = (await openRequests(store, world)).find((each) => each.code === code);
  if (request === undefined || !rolesBelow(by).includes(request.role)) throw gone;
  const { key_hash, player } = request;
  const steps = [closeRequest(store, world, key_hash)];
  if (isLetIn) {
    const keys = await store.main.query
      .selectFrom('member_keys')
      .select('key_hash')
      .where('world', '=', world)
      .where('player', '=', player)
      .execute();
    if (keys.length >= MAX_KEYS_PER_MEMBER) throw new Refused('too-many-keys');
    steps.push(addKey(store.main, { key_hash, world, player }));
  }
  await changeRoster(store, world, steps, gone);
}
