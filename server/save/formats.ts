import { z } from 'zod';
import { runToEnd, type SlicedJob } from '../../shared/sliced-job.ts';
import { GENERATOR_VERSION } from '../../shared/worldgen/genesis.ts';
import {
  jsonBytes,
  parseRecord,
  recordOf,
  type StoredRecord,
  UnreadableWorld,
  verified,
  type WorldRecord,
  withChecksum,
} from '../records.ts';
import { fromFormat1 } from './from-format-1.ts';
import { fromFormat2 } from './from-format-2.ts';

/** Entry `i` turns a whole world of format `i + 1` into the next format. Add one whenever a record changes shape. */
const CONVERTERS: readonly ((records: readonly WorldRecord[]) => WorldRecord[])[] = [fromFormat1, fromFormat2];

export const RECORD_FORMAT = CONVERTERS.length + 1;

const versionsRecord = z.looseObject({ format: z.int().min(1), generator: z.int().min(1) });

/**
 * A world's records in the present format, which its `genesis` then names, or undefined if they are in it already.
 * Store all of them in one transaction or none. Throws `UnreadableWorld`.
 */
export function convertRecords(records: readonly WorldRecord[]): WorldRecord[] | undefined {
  const { format, generator } = parseRecord(versionsRecord, recordOf(records, 'genesis'));
  if (format > RECORD_FORMAT || generator > GENERATOR_VERSION) {
    throw new UnreadableWorld('it was saved by a newer version of Deepwick');
  }
  if (format === RECORD_FORMAT) return undefined;
  let converted = [...records];
  for (const convert of CONVERTERS.slice(format - 1)) converted = convert(converted);
  return converted.map((record) =>
    record.kind === 'genesis'
      ? { kind: 'genesis', id: 0, data: jsonBytes({ ...parseRecord(versionsRecord, record), format: RECORD_FORMAT }) }
      : record,
  );
}

/** Stored records in the present format: the same array, if they are in it already. Throws `UnreadableWorld`. */
export function* upgrade(records: StoredRecord[]): SlicedJob<StoredRecord[]> {
  const converted = convertRecords(yield* verified(records));
  // Most records pass through a converter as they are, checksum and all.
  return converted?.map((record) => ('crc' in record ? (record as StoredRecord) : withChecksum(record))) ?? records;
}

export function upgraded(records: StoredRecord[]): StoredRecord[] {
  return runToEnd(upgrade(records));
}
