import type { RecordChange, WorldRecord } from '../sim/records.ts';

/** The sole right to write one stored world. A room holds it from before its load until after its last save. */
export interface WorldLease {
  /** The world as it is stored. */
  load(): Promise<WorldRecord[]>;
  /** Writes all of the changes or none, and resolves once they are flushed. Rejects with `LeaseLost` if superseded. */
  save(changes: readonly RecordChange[], summary: { tilesDug: number }): Promise<void>;
  /** Keeps a copy of the world as last saved, which its owner can roll back to. */
  backup(reason: 'collapse' | 'ritual'): Promise<void>;
  /** Aborts when another writer has taken the world over. */
  readonly lost: AbortSignal;
  release(): Promise<void>;
}

/** Another writer holds the world now: nothing more may be written, and retrying will not help. */
export class LeaseLost extends Error {}
