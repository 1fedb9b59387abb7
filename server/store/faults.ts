import type { Store } from './database.ts';

/** What a world's ticks kept throwing when it was stopped, or '' if it is not stopped. */
export async function faultOf({ main }: Store, world: string): Promise<string> {
  return (
    (await main.query.selectFrom('worlds').select('fault').where('id', '=', world).executeTakeFirst())?.fault ?? ''
  );
}

export async function setFault({ main }: Store, world: string, fault: string): Promise<void> {
  await main.query.updateTable('worlds').set({ fault }).where('id', '=', world).execute();
}

export async function isAnyWorldStopped({ main }: Store): Promise<boolean> {
  const row = await main.query.selectFrom('worlds').select('id').where('fault', '!=', '').limit(1).executeTakeFirst();
  return row !== undefined;
}
