import type { Database } from './database.ts';

/** Zero if the world has no backup. */
export async function newestBackupId({ query }: Database, world: string): Promise<number> {
  const newest = query.selectFrom('backups').select('id').where('world', '=', world).orderBy('id', 'desc').limit(1);
  return (await newest.executeTakeFirst())?.id ?? 0;
}
