import type { Staging } from '../../../shared/protocol/staging.ts';
import type { World } from '../../world/world.ts';

/** A name in a staging that the world does not have, with those that it has of that sort. */
export interface UnknownId {
  sort: string;
  id: string | number;
  known: (string | number)[];
}

function idsIn({ catalog, terrain, players }: World, staging: Staging): UnknownId[] {
  const ids: UnknownId[] = [];
  const add = (sort: string, names: (string | number)[], known: Iterable<string | number>): void => {
    const all = [...known];
    ids.push(...names.map((id) => ({ sort, id, known: all })));
  };
  const player = 'player' in staging ? staging.player : undefined;
  if (player !== undefined) add('player', [player], players.keys());
  if ('hub' in staging) add('hub', [staging.hub], terrain.generator.level.hubs.keys());
  if ('kind' in staging) add('enemy', [staging.kind], catalog.enemies.keys());
  if ('material' in staging) add('material', [staging.material], terrain.generator.genesis.materialIds);
  if ('charms' in staging) add('charm', staging.charms, catalog.charms.keys());
  if ('items' in staging) {
    // The stash holds no picks.
    if (player === undefined) add('item for the stash', Object.keys(staging.items), catalog.items.keys());
    else add('item or pick', Object.keys(staging.items), [...catalog.items.keys(), ...catalog.tools.keys()]);
  }
  return ids;
}

export function unknownIdsIn(world: World, staging: Staging): UnknownId[] {
  return idsIn(world, staging).filter(({ id, known }) => !known.includes(id));
}
