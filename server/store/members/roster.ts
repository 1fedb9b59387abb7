import type { Role } from '../../../shared/protocol/roles.ts';
import type { Rewind } from '../../../shared/protocol/socket/notices.ts';
import type { Store } from '../database.ts';
import { statement, type Tables } from '../database.ts';

export interface RosterEntry {
  name: string;
  role: Role;
  isBanned: boolean;
  isKicked: boolean;
  /** The hash of every key that is now valid for this member. */
  keyHashes: string[];
}

/** What a running world must know of its stored members. */
export interface Roster {
  /** Rises with each change that the Crew screen shows. */
  version: number;
  name: string;
  invite: string;
  rewind: Rewind | null;
  members: Map<number, RosterEntry>;
}

/** Undefined if the world is gone. */
export async function readRoster({ main }: Store, world: string): Promise<Roster | undefined> {
  const { query } = main;
  const results = await main.atomically('read', [
    statement(query.selectFrom('worlds').selectAll().where('id', '=', world)),
    statement(query.selectFrom('members').selectAll().where('world', '=', world)),
    statement(query.selectFrom('member_keys').selectAll().where('world', '=', world)),
  ]);
  const [[row], memberRows, keyRows] = results.map(({ rows }) => rows) as [
    Tables['worlds'][],
    Tables['members'][],
    Tables['member_keys'][],
  ];
  if (row === undefined) return undefined;
  const members = new Map<number, RosterEntry>();
  for (const { player, name, role, banned, kicked } of memberRows)
    members.set(player, { name, role, isBanned: banned === 1, isKicked: kicked === 1, keyHashes: [] });
  for (const { player, key_hash } of keyRows) members.get(player)?.keyHashes.push(key_hash);
  const rewind = row.rewound_by === null ? null : { by: row.rewound_by, atMs: row.rewound_at };
  return { version: row.roster_version, name: row.name, invite: row.invite, rewind, members };
}
