import type { Content } from '../../shared/content/schema.ts';
import type { WorldOptions } from '../../shared/game/status.ts';
import { newSecret } from '../../shared/protocol/links.ts';
import { hashOf } from '../store/members/keys.ts';
import { newWorldId, type Snapshot } from '../store/worlds.ts';
import { freshRecords } from './housekeeping.ts';

interface NewWorld {
  name: string;
  seed?: number;
  options?: Partial<WorldOptions>;
  owner?: { key: string; playerName: string };
}

export function newWorld(content: Content, { name, seed, options, owner }: NewWorld): Snapshot {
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
    records: freshRecords(content, seed, options),
  };
}
