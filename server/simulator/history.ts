import { createHash } from 'node:crypto';
import type { Content } from '../../shared/content/schema.ts';
import { TICKS_PER_SECOND } from '../../shared/game/time.ts';
import { runToEnd } from '../../shared/sliced-job.ts';
import type { WorldRecord } from '../records.ts';
import { loadWorld } from '../save/load.ts';
import { saveWorld } from '../save/save.ts';
import { playTurn, type Turn } from '../step/turn.ts';
import { clearChanges } from '../world/changes.ts';
import type { World } from '../world/world.ts';

/**
 * The most play that a crash may lose: two seconds, and the steps that joins and leaves take in a world that is held
 * still.
 */
const MAX_LOST_TICKS = 2.5 * TICKS_PER_SECOND;

export function hashOfWorld(world: World): string {
  const digest = createHash('sha256');
  for (const { kind, id, data } of saveWorld(world)) digest.update(`${kind} ${id} ${data.length} `).update(data);
  return digest.digest('hex').slice(0, 16);
}

/** The records that a World was loaded from and each turn since, by which the simulator checks what a runner stores. */
export class History {
  readonly turns: Turn[] = [];

  constructor(
    private readonly content: Content,
    private readonly start: WorldRecord[],
  ) {}

  /** What is wrong, now that `world` is unloaded and has left `records` behind. */
  check(world: World, records: WorldRecord[], isSaved: boolean): string[] {
    const stored = runToEnd(loadWorld(this.content, records));
    const [storedHash, lastHash] = [stored, world].map(hashOfWorld);
    if (isSaved && storedHash !== lastHash) return ['the reloaded world differs from the saved one'];
    if (world.tick - stored.tick > MAX_LOST_TICKS) return [`a crash cost ${world.tick - stored.tick} ticks`];

    const replayed = runToEnd(loadWorld(this.content, this.start));
    const isStored = (): boolean => replayed.tick === stored.tick && hashOfWorld(replayed) === storedHash;
    let wasStored = isStored();
    for (const turn of this.turns) {
      runToEnd(playTurn(replayed, turn));
      clearChanges(replayed);
      wasStored ||= isStored();
    }
    if (hashOfWorld(replayed) !== lastHash) return ['a save and the commands after it give another world'];
    return wasStored ? [] : ['the stored world is a state that it never had'];
  }
}
