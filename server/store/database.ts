import type { Compilable, CompiledQuery, Generated, Kysely, QueryResult, RawBuilder } from 'kysely';
import type { Backup, KeyEnding } from '../../shared/protocol/api.ts';
import type { JournalNote } from '../../shared/protocol/journal.ts';
import type { Role } from '../../shared/protocol/roles.ts';
import type { WorldRecord } from '../records.ts';

/** Times are milliseconds since 1970, and flags are 0 or 1. */
export interface Tables {
  settings: { name: string; value: string };
  /** The content of each process that has lately run on this database. */
  contents: { hash: string; json: string; used_at: number };
  /** What commands are asking of a server, and its replies, as JSON. */
  requests: { id: string; body: string; asked_at: number; taken: number; reply: string | null };
  /** Whoever has `key` may create worlds, until `max_worlds` of them exist. */
  host_links: { name: string; key: string; max_worlds: number | null };
  worlds: {
    id: string;
    name: string;
    invite: string;
    /** `test` worlds can be staged and expire; `kept-test` ones do not expire. */
    purpose: 'play' | 'test' | 'kept-test';
    tiles_dug: number;
    changed_at: number;
    backed_up_at: number;
    /**
     * The lease holder, who may write the world until `held_until` on the database's clock. `token` is random for each
     * lease.
     */
    holder: string | null;
    held_until: number;
    token: number;
    /** The highest number that a member has had. A removed member's is not given again. */
    last_player: number;
    /** Rises with each change of the name, the invite, the members, their keys or the requests to return. */
    roster_version: number;
    /** The last reset or rollback, of which players are told when they come back. */
    rewound_by: 'reset' | 'rollback' | null;
    rewound_at: number;
    /** The name of the host link by which the world was created. */
    host_link: string | null;
    /** JSON: the mods with which the world was last played. */
    mods: string;
    /** JSON: the content that the world uses and that the host has agreed to play it without. */
    waived_content: string;
    /** The error that the world's ticks kept throwing when it was stopped, or ''. */
    fault: string;
  };
  /** One row sums up a player's acts of one kind within one `period`, and never spans a backup. */
  journal: {
    world: string;
    player: number;
    act: JournalNote['act'];
    item: string;
    period: number;
    /** The id of the newest backup that has none of these acts. */
    after_backup: number;
    name: string;
    count: number;
    /** The time of the last act. */
    at: number;
  };
  members: {
    world: string;
    player: number;
    name: string;
    role: Role;
    banned: number;
    /** Set from a kick until the member joins again by hand. */
    kicked: number;
    seen_at: number;
    pass_hash: string | null;
    pass_until: number;
  };
  member_keys: { key_hash: string; world: string; player: number };
  /** A key that was a member's. */
  ended_keys: { key_hash: string; world: string; player: number; why: KeyEnding; at: number };
  /** A key that asks to become a member's. */
  return_requests: { key_hash: string; world: string; player: number; code: number; asked_at: number };
  records: { world: string; kind: WorldRecord['kind']; id: number; crc: number; data: Uint8Array };
  /** A save and the play after it. `version` and `build` are of the server that recorded it. */
  recording_parts: {
    world: string;
    part: number;
    version: string;
    build: string;
    pieces: number;
    ticks: number;
    bytes: number;
    has_fault: number;
    changed_at: number;
  };
  recording_pieces: { world: string; part: number; piece: number; data: Uint8Array };
  backups: {
    world: string;
    /** Gives the backups' order, whatever the clock said at `made_at`. */
    id: number;
    made_at: Generated<number>;
    reason: Backup['reason'];
    tiles_dug: number;
    bytes: number;
    data: Uint8Array;
  };
  /** Beside the backups: on how many days a server has run since a world was deleted, and the last of them. */
  deleted_worlds: { world: string; backup: number; days: number; last_day: number };
}

export interface Statement extends Pick<CompiledQuery, 'sql' | 'parameters'> {
  /** If a guard changes no row, the whole transaction is undone and fails with `Superseded`. */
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
  /** Without views, and without the tables of an extension or another schema. */
  tableNames(): Promise<string[]>;
  /** What is wrong with the file itself, if anything. */
  checkFile(): Promise<string | undefined>;
  close(): Promise<void>;
}

export function statement(query: Compilable, isGuard = false): Statement {
  const { sql, parameters } = query.compile();
  return { sql, parameters, isGuard };
}

export interface Databases {
  readonly main: Database;
  /** Holds the backups. On SQLite it is another file, so that they outlive damage to the main one. */
  readonly vault: Database;
  /** Warnings for the host about the state in which the databases were found. */
  readonly warnings: readonly string[];
  close(): Promise<void>;
}

export type WorldBackup = Backup & { world: string };

export interface Store extends Databases {
  /** This process is the only server, so its leases need not expire. */
  readonly isExclusive: boolean;
  /** The outcome of this process's backups. `behindSinceMs` covers all worlds, as of the last housekeeping. */
  readonly backupHealth: { isFailing: boolean; failures: number; lastMadeAtMs?: number; behindSinceMs?: number };
  readonly onBackup?: (backup: WorldBackup) => void;
  /** For a server: answers what `askServer` asks, until the store is closed. */
  answerCommands(answer: (request: never) => Promise<unknown>): void;
}

const ROWS_PER_STATEMENT = 200;

export function inBatches<T>(rows: readonly T[]): T[][] {
  const count = Math.ceil(rows.length / ROWS_PER_STATEMENT);
  return Array.from({ length: count }, (_, at) => rows.slice(at * ROWS_PER_STATEMENT, (at + 1) * ROWS_PER_STATEMENT));
}
