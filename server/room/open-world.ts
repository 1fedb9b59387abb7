import type { Logger } from 'pino';
import type { Content } from '../../shared/content/schema.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import type { ModIdentity } from '../content/load-content.ts';
import { inSlices } from '../in-slices.ts';
import type { WorldRecord } from '../records.ts';
import { upgrade } from '../save/formats.ts';
import { loadWorld } from '../save/load.ts';
import { backUp } from '../store/backups.ts';
import type { Store } from '../store/database.ts';
import type { Lease } from '../store/lease.ts';
import { findWorld, readSnapshot, setNeededContent } from '../store/worlds.ts';
import type { World } from '../world/world.ts';
import { adviceForHost, missingContent } from './missing-content.ts';
import { oldJournalLines } from './upgrade-snapshot.ts';

interface Host {
  store: Store;
  content: Content;
  mods: readonly ModIdentity[];
  log: Pick<Logger, 'error'>;
}

/**
 * Loads a world to be played, and records the mods that it is played with. A world in an older format is backed up and
 * then replaced whole, so that no save ever mixes two formats. One that does not load is left as it is.
 */
export async function openWorld(
  { store, content, mods, log }: Host,
  lease: Lease,
): Promise<{ world: World; records: WorldRecord[] }> {
  const id = lease.world;
  const [row, snapshot] = await Promise.all([findWorld(store, id), readSnapshot(store, id)]);
  if (row === undefined || snapshot === undefined) throw new Refused('bad-key');
  const records = await inSlices(upgrade(snapshot.records));
  const world = await inSlices(loadWorld(content, records));
  const missing = missingContent(world, row, mods);
  if (missing !== undefined) {
    log.error({ world: id, cause: adviceForHost(id, missing) }, 'cannot load the world');
    throw new Refused(
      'mod-missing',
      `This world needs ${missing}, which the server does not have. Nothing is lost: ask the host to add the mod.`,
    );
  }
  if (records !== snapshot.records) {
    await backUp(store, id, 'upgrade');
    await lease.replace(records, snapshot.world.tiles_dug, { addedLines: oldJournalLines(snapshot.records) });
  }
  const played = JSON.stringify(mods.map(({ name, digest }) => ({ name, digest })));
  if (played !== row.mods) await setNeededContent(store, id, { mods: played });
  return { world, records };
}
