import type { Content } from '../../shared/content/schema.ts';
import { inSlices } from '../in-slices.ts';
import { upgrade } from '../save/formats.ts';
import { loadWorld } from '../save/load.ts';
import { backUp } from '../store/backups.ts';
import type { Store } from '../store/database.ts';
import type { Lease } from '../store/lease.ts';
import { readSnapshot } from '../store/worlds.ts';
import type { World } from '../world/world.ts';

/**
 * Loads a world to be played. One of an older format is first backed up, and then replaced whole, version and all, so
 * that no save ever mixes two formats. One that does not load is left as it is.
 */
export async function openWorld(store: Store, content: Content, lease: Lease): Promise<World> {
  const snapshot = await readSnapshot(store, lease.world);
  const records = await inSlices(upgrade(snapshot?.records ?? []));
  const world = await inSlices(loadWorld(content, records));
  if (snapshot !== undefined && records !== snapshot.records) {
    await backUp(store, lease.world, 'upgrade');
    await lease.replace(records, snapshot.world.tiles_dug);
  }
  return world;
}
