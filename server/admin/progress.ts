import { z } from 'zod';
import type { Standing } from '../../shared/protocol/api.ts';
import { parseRecord, recordOf, UnreadableWorld } from '../records.ts';
import { coreRecord } from '../save/record-schemas.ts';
import type { Store } from '../store/database.ts';
import { readRecords } from '../store/worlds.ts';

const progressSchema = z.object({ progress: coreRecord.shape.progress });

/** A world's progress in one line. Empty for a world that is damaged, or was last saved in an older format. */
async function progressOf(store: Store, world: string): Promise<string> {
  try {
    return parseRecord(progressSchema, recordOf(await readRecords(store, world, ['core']), 'core')).progress;
  } catch (error) {
    if (error instanceof UnreadableWorld) return '';
    throw error;
  }
}

/** Adds the crew's progress to each member's standing. A world is read once, however many keys name it. */
export async function withProgress(store: Store, standings: Standing[]): Promise<Standing[]> {
  const isMember = ({ state }: Standing): boolean => state === 'member';
  const lines = new Map<string, string>();
  for (const world of new Set(standings.filter(isMember).map(({ world }) => world)))
    lines.set(world, await progressOf(store, world));
  return standings.map((each) => (isMember(each) ? { ...each, progress: lines.get(each.world) } : each));
}
