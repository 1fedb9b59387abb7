import type { Compilable, CompiledQuery, Kysely, QueryResult, RawBuilder } from 'kysely';
import type { Backup, Role } from '../../shared/protocol/api.ts';
import type { WorldRecord } from '../save/records.ts';

/** Times are milliseconds since 1970, and flags are 0 or 1. */
export interface Tables {
  settings: { name: string; value: string };
  worlds: {
    id: string;
    name: string;
    invite: string;
    /** `test` worlds can be staged and expire; `kept-test` ones do not expire. */
    purpose: 'play' | 'test' | 'kept-test';
    tiles_dug: number;
    changed_at: number;
    backed_up_at: number;
    /** Who may write it, until `held_until` on the database's clock. `token` counts the holders there have been. */
    holder: string | null;
    held_until: number;
    token: number;
  };
  members: {
    world: string;
    player: number;
    name: string;
    role: Role;
    key_hash: string;
    banned: number;
    seen_at: number;
    pass_hash: string | null;
    pass_until: number;
  };
  records: { world: string; kind: WorldRecord['kind']; id: number; crc: number; data: Uint8Array };
  backups: { world: string; id: number; reason: Backup['reason']; tiles_dug: number; bytes: number; data: Uint8Array };
}

export interface Statement extends Pick<CompiledQuery, 'sql' | 'parameters'> {
  /** If it changes no row, the whole transaction is undone and fails with `Superseded`. */
  isGuard?: boolean;
}

export class Superseded extends Error {}

/** SQLite or PostgreSQL. There are no open-ended transactions, so that a slow caller never holds a lock. */
export interface Database {
  readonly query: Kysely<Tables>;
  readonly nowMs: RawBuilder<number>;
  readonly bytesType: 'blob' | 'bytea';
  /** One transaction. `read` sees a single snapshot; `write` resolves once it is flushed to disk. */
  atomically(mode: 'read' | 'write', statements: readonly Statement[]): Promise<QueryResult<unknown>[]>;
  /** What is wrong with the file itself, if anything. */
  checkFile(): Promise<string | undefined>;
  close(): Promise<void>;
}

export function statement(query: Compilable, isGuard = false): Statement {
  const { sql, parameters } = query.compile();
  return { sql, parameters, isGuard };
}
