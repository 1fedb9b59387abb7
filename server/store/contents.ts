import type { Store } from './store.ts';

const nameOf = (hash: string): string => `content:${hash}`;

/** While a cluster is upgraded, a client may ask one process for the content that another plays by. */
export async function shareContent({ main }: Store, hash: string, json: string): Promise<void> {
  await main.query
    .insertInto('settings')
    .values({ name: nameOf(hash), value: json })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function findSharedContent({ main }: Store, hash: string): Promise<string | undefined> {
  const settings = main.query.selectFrom('settings').select('value');
  return (await settings.where('name', '=', nameOf(hash)).executeTakeFirst())?.value;
}
