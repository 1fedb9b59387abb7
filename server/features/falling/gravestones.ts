import { MAX_GRAVESTONES_PER_PLAYER, type ServerGravestone } from '../../../shared/features/falling/state.ts';
import type { Player } from '../../../shared/game/player.ts';
import { offsetsWithin, tileUnder } from '../../../shared/hex/tile.ts';
import type { Inventory } from '../../../shared/state/codecs.ts';
import { announce, tell } from '../../world/changes.ts';
import { moveAll } from '../../world/items.ts';
import { safeTileNear } from '../../world/placement.ts';
import type { Occupants } from '../../world/terrain/occupants.ts';
import type { World } from '../../world/world.ts';

const COLLECT_REACH = offsetsWithin(1);

type Index = Map<number, ServerGravestone[]>;

function enter(index: Index, key: number, grave: ServerGravestone): void {
  if (index.get(key)?.push(grave) === undefined) index.set(key, [grave]);
}

function withdraw(index: Index, key: number, grave: ServerGravestone): void {
  const others = (index.get(key) ?? []).filter((other) => other !== grave);
  if (others.length === 0) index.delete(key);
  else index.set(key, others);
}

export function addGravestone(world: World, grave: ServerGravestone): void {
  world.graves.set(grave.id, grave);
  enter(world.gravesByTile, grave.tile, grave);
  enter(world.gravesByOwner, grave.owner, grave);
}

function removeGravestone(world: World, grave: ServerGravestone): void {
  world.graves.delete(grave.id);
  withdraw(world.gravesByTile, grave.tile, grave);
  withdraw(world.gravesByOwner, grave.owner, grave);
}

/** Moves a fallen player's bag into a new gravestone. An empty bag leaves none. */
export function raiseGravestone(world: World, player: Player): void {
  if (player.bag.size === 0) return;
  const tile = safeTileNear(world, tileUnder(player.x, player.y));
  const grave = {
    id: world.nextId++,
    tile,
    owner: player.id,
    name: player.name,
    contents: new Map(),
  };
  const standing = world.gravesByOwner.get(player.id) ?? [];
  if (standing.length >= MAX_GRAVESTONES_PER_PLAYER) {
    moveAll(world, world.graves.edit(standing[0]).contents, grave.contents);
    removeGravestone(world, standing[0]);
  }
  moveAll(world, player.bag, grave.contents);
  addGravestone(world, grave);
}

export function clearGravestonesOf(world: World, owner: number, into: Inventory): void {
  for (const grave of world.gravesByOwner.get(owner) ?? []) {
    moveAll(world, world.graves.edit(grave).contents, into);
    removeGravestone(world, grave);
  }
}

/** Whoever stands on or beside a gravestone collects it, and its contents go back to the player who fell. */
export function collectGravestones(world: World): void {
  if (world.graves.size === 0) return;
  for (const collector of world.crew.values()) {
    if (collector.hp === 0) continue;
    const tile = tileUnder(collector.x, collector.y);
    for (const step of COLLECT_REACH) {
      const graves = world.gravesByTile.get(tile + step);
      if (graves !== undefined) for (const grave of graves) collect(world, grave, collector);
    }
  }
}

function collect(world: World, grave: ServerGravestone, collector: Player): void {
  const owner = world.players.editById(grave.owner) ?? collector;
  removeGravestone(world, grave);
  tell(world, owner, {
    type: 'gained',
    from: 'gravestone',
    items: moveAll(world, world.graves.edit(grave).contents, owner.bag),
  });
  announce(world, { type: 'graveCollected', by: collector.name, name: grave.name });
}

export const GRAVESTONES_ON_THE_GROUND: Occupants = {
  *tiles(world) {
    for (const { tile } of world.graves.values()) yield ['a gravestone', tile];
  },
  spared: (world) => world.gravesByTile.keys(),
  clearOut(world, isBuried) {
    for (const grave of [...world.graves.values()].filter(({ tile }) => isBuried(tile))) {
      removeGravestone(world, grave);
      addGravestone(world, { ...grave, tile: safeTileNear(world, grave.tile) });
    }
  },
};
