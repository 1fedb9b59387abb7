import type { Replies } from '../../shared/protocol/api.ts';
import { createOnce } from '../store/creation.ts';
import type { HostLinkRow } from '../store/host-links.ts';
import { type NewWorld, newWorld } from './new-world.ts';
import type { ServerContext } from './server/status.ts';

/**
 * Creates a world, which counts against the cap of `hostLink`. Sending the same key and name again makes no second one.
 */
export async function createWorld(
  { store, content, config, log }: ServerContext,
  wanted: NewWorld & Required<Pick<NewWorld, 'owner'>>,
  hostLink: HostLinkRow | undefined,
): Promise<Replies['create']> {
  const { name, owner } = wanted;
  const terms = { key: owner.key, name, maxWorlds: config.maxWorlds, hostLink };
  const { isNew, ...made } = await createOnce(store, terms, () => newWorld(content, wanted));
  if (isNew)
    log.info(
      { world: made.world, worldName: name, playerName: owner.playerName, hostLink: hostLink?.name },
      'created a world',
    );
  return made;
}
