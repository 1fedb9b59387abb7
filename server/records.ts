import { crc32 } from 'node:zlib';
import type { z } from 'zod';
import type { SlicedJob } from '../shared/sliced-job.ts';

/** The kinds of record that a world is saved as. `genesis` and `core` have the id 0. Only format 2 has `journal`. */
export const RECORD_KINDS = ['genesis', 'core', 'tiles', 'extras', 'player', 'grave', 'journal'] as const;

/** One part of a saved world. Storage treats the bytes as opaque. */
export interface WorldRecord {
  kind: (typeof RECORD_KINDS)[number];
  id: number;
  data: Uint8Array;
}

/** A record to write or, without data, to delete. */
export type RecordChange = Omit<WorldRecord, 'data'> & { data: Uint8Array | null };

/** A saved world that cannot be read. The message says what is wrong with it. */
export class UnreadableWorld extends Error {}

export function damaged({ kind, id }: Pick<WorldRecord, 'kind' | 'id'>, cause: string): UnreadableWorld {
  return new UnreadableWorld(`its ${kind} record ${id} is damaged: ${cause}`);
}

export function recordOf(records: readonly WorldRecord[], kind: 'genesis' | 'core'): WorldRecord {
  const record = records.find((candidate) => candidate.kind === kind);
  if (record === undefined) throw damaged({ kind, id: 0 }, 'it is missing');
  return record;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function jsonBytes(value: unknown): Uint8Array {
  return encoder.encode(JSON.stringify(value));
}

export function parseRecord<T extends z.ZodType>(schema: T, record: WorldRecord): z.output<T> {
  let value: unknown;
  try {
    value = JSON.parse(decoder.decode(record.data));
  } catch {
    throw damaged(record, 'it is not JSON');
  }
  const { data, error } = schema.safeParse(value);
  if (error !== undefined) throw damaged(record, `${error.issues[0].path.join('.')}: ${error.issues[0].message}`);
  return data;
}

export type StoredRecord = WorldRecord & { crc: number };

export function withChecksum(record: WorldRecord): StoredRecord {
  return { ...record, crc: crc32(record.data) };
}

export function* verified(records: StoredRecord[]): SlicedJob<WorldRecord[]> {
  for (const record of records) {
    if (!(record.data instanceof Uint8Array) || crc32(record.data) !== record.crc)
      throw damaged(record, 'the checksum is wrong');
    yield;
  }
  return records;
}
