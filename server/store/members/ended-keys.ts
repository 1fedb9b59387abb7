import { sql } from 'kysely';
import type { KeyEnding } from '../../../shared/protocol/api.ts';
import { type Database, type Statement, type Store, statement } from '../database.ts';

const KEPT_MS = 30 * 24 * 3600 * 1000;

/**
 * Deletes the keys of a member, or of a whole world, and notes why, so that whoever still holds one can be told. Only
 * each member's last ending is kept.
 */
export function endKeys({ query }: Database, why: KeyEnding, world: string, player?: number): Statement[] {
  const players = (player === undefined ? sql`true` : sql`player = ${player}`).$castTo<boolean>();
  const keys = query.selectFrom('member_keys').where('world', '=', world).where(players);
  const notes = keys.select(['key_hash', 'world', 'player', sql.lit(why).as('why'), sql.lit(Date.now()).as('at')]);
  return [
    query.deleteFrom('ended_keys').where('world', '=', world).where(players),
    query
      .insertInto('ended_keys')
      .columns(['key_hash', 'world', 'player', 'why', 'at'])
      .expression(notes)
      .onConflict((conflict) => conflict.doNothing()),
    query.deleteFrom('member_keys').where('world', '=', world).where(players),
  ].map((step) => statement(step));
}

export async function findEndedKeys(
  { main }: Store,
  hashes: string[],
): Promise<{ key_hash: string; world: string; why: KeyEnding }[]> {
  if (hashes.length === 0) return [];
  return main.query
    .selectFrom('ended_keys')
    .select(['key_hash', 'world', 'why'])
    .where('key_hash', 'in', hashes)
    .execute();
}

export async function trimEndedKeys({ main }: Store): Promise<void> {
  await main.query
    .deleteFrom('ended_keys')
    .where('at', '<', Date.now() - KEPT_MS)
    .execute();
}
