import { z } from 'zod';
import type { Content } from '../../shared/content/schema.ts';
import type { SlicedJob } from '../../shared/sliced-job.ts';
import { RECORD_KINDS, type WorldRecord } from '../records.ts';
import { ByteReader, ByteWriter, damaged } from './bytes.ts';
import { parsed } from './entry-schemas.ts';

/** What each part of a recording begins with. */
export interface RecordedSave<C = Content> {
  /**
   * Whether the server loaded the World from this save. Otherwise it was taken mid-run, so that earlier parts can be
   * dropped.
   */
  isLoad: boolean;
  content: C;
  records: readonly WorldRecord[];
}

const factsSchema = z.object({ isLoad: z.boolean(), content: z.unknown() });
/** More than three records for each chunk of the map. */
const MAX_RECORDS = 400_000;

export function* packSave({ records, ...facts }: RecordedSave): SlicedJob<Uint8Array> {
  const out = new ByteWriter();
  out.json(facts);
  for (const { kind, id, data } of records) {
    out.byte(RECORD_KINDS.indexOf(kind));
    out.whole(id);
    out.bytes(data);
    yield;
  }
  return out.written;
}

/** Parses a save, without checking its content and records. Throws `UnreadableRecording`. */
export function readSave(bytes: Uint8Array): RecordedSave<unknown> {
  const from = new ByteReader(bytes);
  const facts = parsed(factsSchema, from.json(), 'a save');
  const records: WorldRecord[] = [];
  while (!from.isAtEnd) {
    const kind = RECORD_KINDS[from.byte()];
    if (kind === undefined || records.length === MAX_RECORDS) throw damaged('a save is not valid');
    records.push({ kind, id: from.whole(), data: from.bytes() });
  }
  return { ...facts, records };
}
