/** The kinds of record that a world is saved as. `genesis` and `core` have the id 0. */
export const RECORD_KINDS = ['genesis', 'core', 'tiles', 'extras', 'player', 'grave'] as const;

/** One part of a saved world. Storage treats the bytes as opaque. */
export interface WorldRecord {
  kind: (typeof RECORD_KINDS)[number];
  id: number;
  data: Uint8Array;
}

/** A record to write or, without data, to delete. */
export type RecordChange = Omit<WorldRecord, 'data'> & { data: Uint8Array | null };
