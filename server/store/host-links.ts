import { MAX_HOST_LINKS } from '../../shared/protocol/limits.ts';
import { newSecret } from '../../shared/protocol/links.ts';
import { type HostLink, MAIN_HOST_LINK } from '../../shared/protocol/operator.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import type { Store, Tables } from './database.ts';
import { isSameSecret } from './members/keys.ts';

export type HostLinkRow = Tables['host_links'];

const allRows = ({ main }: Store): Promise<HostLinkRow[]> =>
  main.query.selectFrom('host_links').selectAll().orderBy('name').execute();

export async function findHostLink(store: Store, key: unknown): Promise<HostLinkRow | undefined> {
  if (typeof key !== 'string' || key === '') return undefined;
  return (await allRows(store)).find((row) => isSameSecret(key, row.key));
}

/** The key of the host's own link, which has no cap. If that link was revoked, this makes a new one. */
export async function mainHostKey(store: Store): Promise<string> {
  const known = (await allRows(store)).find(({ name }) => name === MAIN_HOST_LINK);
  if (known !== undefined) return known.key;
  await store.main.query
    .insertInto('host_links')
    .values({ name: MAIN_HOST_LINK, key: newSecret(), max_worlds: null })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return mainHostKey(store);
}

/** All host links, the main one first. */
export async function listHostLinks(store: Store): Promise<HostLink[]> {
  await mainHostKey(store);
  const counts = await store.main.query
    .selectFrom('worlds')
    .select(({ fn }) => ['host_link', fn.countAll<number>().as('count')])
    .groupBy('host_link')
    .execute();
  return (await allRows(store))
    .map(({ name, key, max_worlds }) => ({
      name,
      key,
      maxWorlds: max_worlds,
      worlds: Number(counts.find(({ host_link }) => host_link === name)?.count ?? 0),
    }))
    .sort((a, b) => Number(b.name === MAIN_HOST_LINK) - Number(a.name === MAIN_HOST_LINK));
}

/** Adds a host link and returns its key. A name that is taken keeps its link, and gets the new cap. */
export async function putHostLink(store: Store, name: string, maxWorlds: number): Promise<string> {
  if (name === MAIN_HOST_LINK) throw new Refused('bad-request', `"${name}" is your own link, which has no cap.`);
  if ((await allRows(store)).filter((row) => row.name !== name).length >= MAX_HOST_LINKS)
    throw new Refused('bad-request', `There can be at most ${MAX_HOST_LINKS} host links. Revoke one first.`);
  const { key } = await store.main.query
    .insertInto('host_links')
    .values({ name, key: newSecret(), max_worlds: maxWorlds })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ max_worlds: maxWorlds }))
    .returning('key')
    .executeTakeFirstOrThrow();
  return key;
}

/** Revokes a host link. Its worlds stay, and count against a later link of the same name. */
export async function revokeHostLink({ main }: Store, name: string): Promise<void> {
  const { numDeletedRows } = await main.query.deleteFrom('host_links').where('name', '=', name).executeTakeFirst();
  if (numDeletedRows === 0n && name !== MAIN_HOST_LINK)
    throw new Refused('not-found', `There is no host link called "${name}".`);
}
