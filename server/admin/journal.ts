import { z } from 'zod';
import { journalCodec } from '../../shared/features/journal/state.ts';
import type { Replies } from '../../shared/protocol/api.ts';
import { runToEnd } from '../../shared/sliced-job.ts';
import { whole } from '../../shared/state/codecs.ts';
import { parseRecord, recordOf, verified } from '../records.ts';
import type { Store } from '../store/database.ts';

const clockSchema = z.object({ tick: whole });

/** As of the last save, wherever the world runs and also if it does not. Rejects with `UnreadableWorld`. */
export async function readJournals({ main }: Store, world: string): Promise<Replies['owner/journal']> {
  const rows = main.query.selectFrom('records').selectAll().where('world', '=', world);
  const records = runToEnd(verified(await rows.where('kind', 'in', ['core', 'journal']).execute()));
  return {
    ...parseRecord(clockSchema, recordOf(records, 'core')),
    journals: records.filter(({ kind }) => kind === 'journal').map((record) => parseRecord(journalCodec, record)),
  };
}
