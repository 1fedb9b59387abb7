import { sql } from 'kysely';
import { type JournalNote, MAX_JOURNAL_ENTRIES, MAX_JOURNALS } from '../../shared/protocol/journal.ts';
import { newestBackupId } from './backup-ids.ts';
import { type Database, inBatches, type Statement, type Store, statement, type Tables } from './database.ts';

export type JournalLine = Omit<Tables['journal'], 'world'>;

/** A line's `after_backup` is the id of the newest backup before its act, or this if the time of the act is not known. */
export const UNKNOWN_TIME = -1;
/** Acts of one kind within this period share a line, so that repeating a harmless act does not push out the others. */
const PERIOD_MS = 10 * 60_000;

export function journalQuery({ query }: Database, world: string) {
  return query
    .selectFrom('journal')
    .select(['player', 'name', 'act', 'item', 'count', 'at', 'period', 'after_backup'])
    .where('world', '=', world)
    .orderBy('at')
    .orderBy('player')
    .orderBy('act')
    .orderBy('item');
}

/** The statements that store lines, adding each to a matching line if there is one. */
export function putJournalLines({ query }: Database, world: string, lines: readonly JournalLine[]): Statement[] {
  // PostgreSQL refuses a statement that changes one row twice.
  const summed = new Map<string, Tables['journal']>();
  for (const line of lines) {
    const key = [line.player, line.act, line.item, line.period, line.after_backup].join();
    summed.set(key, { ...line, world, count: line.count + (summed.get(key)?.count ?? 0) });
  }
  return inBatches([...summed.values()]).map((batch) =>
    statement(
      query
        .insertInto('journal')
        .values(batch)
        .onConflict((conflict) =>
          conflict.columns(['world', 'player', 'act', 'item', 'period', 'after_backup']).doUpdateSet({
            count: sql`journal.count + excluded.count`,
            at: sql`excluded.at`,
            name: sql`excluded.name`,
          }),
        ),
    ),
  );
}

/**
 * The statements that write notes with a save. The newest backup is looked up before that save is written, so that
 * backup cannot hold these acts, whatever any clock says.
 */
export async function statementsForNotes(
  { main, vault }: Store,
  world: string,
  notes: readonly JournalNote[],
): Promise<Statement[]> {
  if (notes.length === 0) return [];
  const at = Date.now();
  const after_backup = await newestBackupId(vault, world)
    // Trouble with the backups must not stop a save. A backup's id is a time, so the present time stands in for it.
    .catch(() => at);
  const period = Math.floor(at / PERIOD_MS);
  return putJournalLines(
    main,
    world,
    notes.map((note) => ({ ...note, at, period, after_backup })),
  );
}

/** Drops each player's oldest lines past the limit, and the least recently written journals. */
export async function trimJournal({ main }: Store, world: string): Promise<void> {
  const lines = sql`from journal where world = ${world}`;
  const key = sql`player, act, item, period, after_backup`;
  await sql`
    delete ${lines} and (
      player not in (select player ${lines} group by player order by max(at) desc, player limit ${sql.lit(MAX_JOURNALS)})
      or (${key}) in (
        select ${key} from (select ${key}, row_number() over (partition by player order by at desc) as place ${lines}) as placed
        where place > ${sql.lit(MAX_JOURNAL_ENTRIES)}))`.execute(main.query);
}
