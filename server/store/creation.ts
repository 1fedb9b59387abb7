import { Refused } from '../../shared/protocol/refusals.ts';
import type { Store } from './database.ts';
import { Superseded, statement } from './database.ts';
import { hashOf } from './members/keys.ts';
import { insertWorld, type Snapshot } from './worlds.ts';

/**
 * Stores the world that `make` gives, unless this key has already made one of this name, which is then the answer: so a
 * creation whose answer was lost can be sent again. The limit holds among processes that create at once.
 */
export async function createOnce(
  store: Store,
  { key, name, maxWorlds }: { key: string; name: string; maxWorlds: number },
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
  const count = query
    .selectFrom('worlds')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .where('purpose', '=', 'play');
  const lock = query
    .updateTable('settings')
    .set(({ ref }) => ({ value: ref('value') }))
    .where('name', '=', 'format');
  // A statement of its own after the lock, so that PostgreSQL counts the worlds of whoever held the lock before.
  const stillAllowed = lock.where(count, '<', maxWorlds).where(({ not, exists }) => not(exists(earlier)));

  if (Number((await count.executeTakeFirstOrThrow()).count) < maxWorlds) {
    const snapshot = make();
    try {
      await insertWorld(store, snapshot, 'play', [statement(lock), statement(stillAllowed, true)]);
      return { world: snapshot.world.id, invite: snapshot.world.invite, isNew: true };
    } catch (error) {
      if (!(error instanceof Superseded)) throw error;
    }
  }
  const made = await earlier.executeTakeFirst();
  if (made === undefined) throw new Refused('too-many-worlds');
  return { ...made, isNew: false };
}
