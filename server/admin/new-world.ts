import { randomInt } from 'node:crypto';
import type { Content } from '../../shared/content/schema.ts';
import type { WorldOptions } from '../../shared/game/status.ts';
import { newSecret } from '../../shared/protocol/links.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import { type StoredRecord, withChecksum } from '../records.ts';
import { saveWorld } from '../save/save.ts';
import { createWorld, type Legacy } from '../step/create.ts';
import { hashOf } from '../store/members/keys.ts';
import { newWorldId, type Snapshot } from '../store/worlds.ts';

/** The records of a world that nobody has played yet. */
export function freshRecords(
  content: Content,
  seed = randomInt(2 ** 32),
  options?: Partial<WorldOptions>,
  legacy?: Legacy,
): StoredRecord[] {
  return saveWorld(createWorld(content, { seed, secret: newSecret(), options, legacy })).map(withChecksum);
}

export interface NewWorld {
  name: string;
  seed?: number;
  curse?: string;
  options?: Partial<WorldOptions>;
  owner?: { key: string; playerName: string };
}

export function newWorld(content: Content, { name, seed, curse = '', options, owner }: NewWorld): Snapshot {
  if (curse !== '' && !content.curses.some(({ id }) => id === curse))
    throw new Refused('bad-request', 'This server does not have that curse.');
  const members = (owner === undefined ? [] : [owner]).map(({ key, playerName }) => ({
    player: 1,
    name: playerName,
    role: 'owner' as const,
    key_hashes: [hashOf(key)],
    banned: 0,
    seen_at: Date.now(),
  }));
  return {
    world: { id: newWorldId(), name, invite: newSecret(), tiles_dug: 0 },
    members,
    records: freshRecords(content, seed, options, { curse, cursesOpen: 0 }),
  };
}
