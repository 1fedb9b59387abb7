import { newSecret } from '../../shared/protocol/links.ts';
import { asPublicUrl } from '../config.ts';
import type { Store } from './database.ts';
import { hashOf, isSameSecret } from './members/keys.ts';

type Name = 'operatorKeyHash' | 'lastStart' | 'publicUrl' | 'databaseId' | 'migration';

/** Where a server is found. Each ends with a slash. */
export interface Addresses {
  /** The address on the server's own machine. */
  url: string;
  /** On the machine's networks, if it listens there. */
  lanUrls: string[];
  /** What links start with. */
  publicUrl?: string;
}

export interface Start extends Addresses {
  basePath: string;
}

const NEVER_STARTED: Start = { url: 'http://127.0.0.1:2567/', lanUrls: [], basePath: '/' };

async function read({ main }: Store, name: Name): Promise<string | undefined> {
  return (await main.query.selectFrom('settings').select('value').where('name', '=', name).executeTakeFirst())?.value;
}

async function write({ main: { query } }: Store, name: Name, value: string | undefined): Promise<void> {
  await (value === undefined
    ? query.deleteFrom('settings').where('name', '=', name)
    : query
        .insertInto('settings')
        .values({ name, value })
        .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
  ).execute();
}

/** An id that is the same for every process of a cluster, and different for another cluster. */
export async function databaseIdOf(store: Store): Promise<string> {
  await store.main.query
    .insertInto('settings')
    .values({ name: 'databaseId', value: newSecret() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return (await read(store, 'databaseId')) as string;
}

/** The formats between which the database was migrated since a server last asked, if it was. */
export async function takeMigration(store: Store): Promise<{ from: number; to: number } | undefined> {
  const json = await read(store, 'migration');
  if (json === undefined) return undefined;
  await write(store, 'migration', undefined);
  return JSON.parse(json);
}

export function canBeRead(store: Store): Promise<boolean> {
  return read(store, 'lastStart').then(
    () => true,
    () => false,
  );
}

/**
 * Issues an operator key, which voids the last. Only its hash is stored, so a copy of the database does not open the
 * operator's page.
 */
export async function issueOperatorKey(store: Store): Promise<string> {
  const key = newSecret();
  await write(store, 'operatorKeyHash', hashOf(key));
  return key;
}

export async function isOperatorKey(store: Store, key: unknown): Promise<boolean> {
  return typeof key === 'string' && isSameSecret(hashOf(key), await read(store, 'operatorKeyHash'));
}

async function lastStart(store: Store): Promise<Start> {
  const json = await read(store, 'lastStart');
  return json === undefined ? NEVER_STARTED : JSON.parse(json);
}

/**
 * Stores the server's addresses, so that commands can make links. A changed `--public-url` overrides what the operator
 * had set.
 */
export async function noteStart(store: Store, start: Start): Promise<void> {
  const last = await lastStart(store);
  if (start.publicUrl !== undefined && start.publicUrl !== last.publicUrl) await write(store, 'publicUrl', undefined);
  if (JSON.stringify(start) !== JSON.stringify(last)) await write(store, 'lastStart', JSON.stringify(start));
}

/** What the operator has set, or else `--public-url`. Read it each time: a command or another process may change it. */
export async function publicUrlOf(store: Store, flags: { publicUrl?: string }): Promise<string | undefined> {
  return (await read(store, 'publicUrl')) ?? flags.publicUrl;
}

export async function choosePublicUrl(store: Store, url: string | null): Promise<void> {
  await write(store, 'publicUrl', url === null ? undefined : asPublicUrl(url, (await lastStart(store)).basePath));
}

/** The addresses of the server that last started on this store. */
export async function addressesOf(store: Store): Promise<Start> {
  const start = await lastStart(store);
  return { ...start, publicUrl: await publicUrlOf(store, start) };
}
