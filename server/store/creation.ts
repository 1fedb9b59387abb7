import { Refused } from '../../shared/protocol/refusals.ts';
import type { Store } from './database.ts';
import { Superseded, statement } from './database.ts';
import type { HostLinkRow } from './host-links.ts';
import { hashOf } from './members/keys.ts';
import { insertWorld, type Snapshot } from './worlds.ts';

const countQuery = ({ main }: Store) =>
  main.query
    .selectFrom('worlds')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .where('purpose', '=', 'play');

/** Worlds made for a test do not count. */
export async function countWorlds(store: Store): Promise<number> {
  return Number((await countQuery(store).executeTakeFirstOrThrow()).count);
}

/**
 * Stores the world that `make` gives. If this key has already made a world of this name, that one is returned instead,
 * so a creation whose answer was lost can be sent again. The limits hold even if several processes create at once.
 */
export async function createOnce(
  store: Store,
  { key, name, maxWorlds, hostLink }: { key: string; name: string; maxWorlds: number; hostLink?: HostLinkRow },
  make: () => Snapshot,
): Promise<{ world: string; invite: string; isNew: boolean }> {
  const { query } = store.main;
  const earlier = query
    .selectFrom('member_keys')
    .innerJoin('worlds', 'worlds.id', 'member_keys.world')
    .innerJoin('members', (join) =>
      join.onRef('members.world', '=', 'member_keys.world').onRef('members.player', '=', 'member_keys.player'),
    )
    .select(['member_keys.world', 'invite'])
    .where('banned', '=', 0)
    .where('key_hash', '=', hashOf(key))
    .where('members.player', '=', 1)
    .where('worlds.name', '=', name);
  const count = countQuery(store);
  const countOfLink = count.where('host_link', '=', hostLink?.name ?? '');
  const maxOfLink = hostLink?.max_worlds ?? maxWorlds;
  const isBelow = async (counting: typeof count, max: number): Promise<boolean> =>
    Number((await counting.executeTakeFirstOrThrow()).count) < max;
  const lock = query
    .updateTable('settings')
    .set(({ ref }) => ({ value: ref('value') }))
    .where('name', '=', 'format');
  // A statement of its own after the lock, so that PostgreSQL counts the worlds of whoever held the lock before.
  const stillAllowed = lock
    .where(count, '<', maxWorlds)
    .where(countOfLink, '<', maxOfLink)
    .where(({ not, exists }) => not(exists(earlier)));

  if ((await isBelow(count, maxWorlds)) && (await isBelow(countOfLink, maxOfLink))) {
    const snapshot = make();
    const world = { ...snapshot.world, host_link: hostLink?.name ?? null };
    try {
      await insertWorld(store, { ...snapshot, world }, 'play', [statement(lock), statement(stillAllowed, true)]);
      return { world: world.id, invite: world.invite, isNew: true };
    } catch (error) {
      if (!(error instanceof Superseded)) throw error;
    }
  }
  const made = await earlier.executeTakeFirst();
  if (made !== undefined) return { ...made, isNew: false };
  const isLinkFull = maxOfLink < maxWorlds && !(await isBelow(countOfLink, maxOfLink));
  throw new Refused(isLinkFull ? 'host-link-full' : 'too-many-worlds');
}
