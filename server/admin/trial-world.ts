import type { Content } from '../../shared/content/schema.ts';
import type { WorldOptions } from '../../shared/game/status.ts';
import { newSecret } from '../../shared/protocol/links.ts';
import { Close } from '../../shared/protocol/socket/messages.ts';
import type { Staging } from '../../shared/protocol/staging.ts';
import { withChecksum } from '../records.ts';
import { saveWorld } from '../save/save.ts';
import type { Command } from '../step/commands.ts';
import { createWorld } from '../step/create.ts';
import { step } from '../step/step.ts';
import { openStore } from '../store/store.ts';
import { insertWorld, setNeededContent } from '../store/worlds.ts';
import type { World } from '../world/world.ts';
import { newWorld } from './new-world.ts';
import { withoutRooms } from './worlds.ts';

/** The one player of a trial world. */
export const MODDER = { player: 1, name: 'Modder' };

export function freshTrialWorld(content: Content, seed: number, options: Partial<WorldOptions>): World {
  return createWorld(content, { seed, secret: newSecret(), options });
}

/** Leaves the modder where the stagings put them, to be found there when they join. */
export function setScene(world: World, stagings: Staging[]): void {
  const staged = stagings.map((staging): Command => ({ type: 'stage', staging }));
  step(world, [{ type: 'join', ...MODDER }, ...staged, { type: 'leave', player: MODDER.player }]);
}

/**
 * Writes the world to a data folder that no server has open, and gives its id. With the `id` from before, it replaces
 * that world's play and keeps its members, so that an open page comes back into it.
 */
export async function storeTrialWorld(data: string, world: World, key: string, id?: string): Promise<string> {
  const records = saveWorld(world).map(withChecksum);
  const store = await openStore({ data, role: 'writer' });
  try {
    if (id !== undefined) {
      await withoutRooms(store).withWorldAtRest(id, Close.worldRestarting, (lease) =>
        lease.replace(records, 0, { rewoundBy: 'reset' }),
      );
      // The edit may have renamed a mod.
      await setNeededContent(store, id, { mods: '[]' });
      return id;
    }
    const snapshot = newWorld(world.catalog.content, { name: 'Trial', owner: { key, playerName: MODDER.name } });
    await insertWorld(store, { ...snapshot, records }, 'kept-test');
    return snapshot.world.id;
  } finally {
    await store.close();
  }
}
