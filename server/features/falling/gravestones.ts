import { offsetsWithin, tileUnder } from '../../../shared/hex/tile.ts';
import { moveAll } from '../../world/items.ts';
import { announce, type Grave, type Player, tell, type World } from '../../world/world.ts';

const COLLECT_REACH = offsetsWithin(1);

export function addGrave(world: World, grave: Grave): void {
  world.graves.set(grave.id, grave);
  world.gravesByTile.set(grave.tile, [...(world.gravesByTile.get(grave.tile) ?? []), grave]);
  world.changes.graves.push(grave);
  world.unsaved.graves.add(grave.id);
}

export function removeGrave(world: World, grave: Grave): void {
  const others = (world.gravesByTile.get(grave.tile) ?? []).filter((other) => other !== grave);
  if (others.length === 0) world.gravesByTile.delete(grave.tile);
  else world.gravesByTile.set(grave.tile, others);
  world.graves.delete(grave.id);
  world.changes.graves.push(grave);
  world.unsaved.graves.add(grave.id);
}

export function raiseGrave(world: World, player: Player): void {
  const tile = tileUnder(player.x, player.y);
  const grave: Grave = { id: world.nextId++, tile, owner: player.id, name: player.name, contents: new Map() };
  moveAll(world, player.bag, grave.contents);
  addGrave(world, grave);
}

/** Whoever stands on or beside a gravestone collects it, and its contents go back to the player who fell. */
export function collectGraves(world: World): void {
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

function collect(world: World, grave: Grave, collector: Player): void {
  const owner = world.players.get(grave.owner) ?? collector;
  removeGrave(world, grave);
  tell(world, owner, { type: 'gained', from: 'gravestone', items: moveAll(world, grave.contents, owner.bag) });
  world.unsaved.players.add(owner.id);
  announce(world, { type: 'graveCollected', by: collector.name, name: grave.name });
}
