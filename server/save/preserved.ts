import { z } from 'zod';
import { statusCodec, storedOptionsSchema } from '../../shared/game/status.ts';
import { jsonBytes, parseRecord, recordOf, type StoredRecord, UnreadableWorld, withChecksum } from '../records.ts';
import { upgraded } from './formats.ts';

const preservedSchema = z.object({ options: storedOptionsSchema, cursesOpen: statusCodec.shape.cursesOpen });
/** What outlasts a reset and a rollback: the owner's options, and the curses that the crew's wins have opened. */
export type PreservedSettings = z.output<typeof preservedSchema>;

/** Undefined if the world cannot be read. Damage to other records than `genesis` and `core` does not matter. */
export function preservedSettingsOf(records: StoredRecord[]): PreservedSettings | undefined {
  try {
    const needed = upgraded(records.filter(({ kind }) => kind === 'genesis' || kind === 'core'));
    return parseRecord(z.object({ status: preservedSchema }), recordOf(needed, 'core')).status;
  } catch (error) {
    if (error instanceof UnreadableWorld) return undefined;
    throw error;
  }
}

const coreSchema = z.looseObject({ status: z.looseObject({ cursesOpen: z.int().default(0) }) });

/** A backup's records, which must be of the present format, with today's settings. */
export function withPreservedSettings(records: StoredRecord[], today: PreservedSettings | undefined): StoredRecord[] {
  return records.map((record) => {
    if (record.kind !== 'core' || today === undefined) return record;
    const core = parseRecord(coreSchema, record);
    const cursesOpen = Math.max(today.cursesOpen, core.status.cursesOpen);
    const status = { ...core.status, options: today.options, cursesOpen };
    return withChecksum({ ...record, data: jsonBytes({ ...core, status }) });
  });
}
