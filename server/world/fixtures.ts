import { itemUse } from '../../shared/content/catalog.ts';
import { chunkOf } from '../../shared/hex/chunk.ts';
import { isSurface, type Tile } from '../../shared/hex/tile.ts';
import { moveAll, moveItems } from './items.ts';
import type { Holder, Placed, World } from './world.ts';

/** Call after changing a fixture in place. */
export function touchFixture(world: World, tile: Tile): void {
  world.changes.fixtures.push(tile);
  world.unsaved.chunks.add(chunkOf(tile));
}

export function setFixture(world: World, tile: Tile, fixture: Placed): void {
  world.fixtures.set(tile, fixture);
  touchFixture(world, tile);
}

/** Takes a fixture off its tile, and leaves the items that it stands for in the ledger. */
export function liftFixture(world: World, tile: Tile): void {
  world.fixtures.delete(tile);
  // A stump that was built on grows back once it is clear again.
  if (isSurface(tile)) world.timers.set(tile, world.tick + 1);
  else world.timers.delete(tile);
  touchFixture(world, tile);
}

/** Takes a fixture apart: its item, its root, its hopper and its unburnt fuel all go to `into`. */
export function dismantle(world: World, tile: Tile, into: Holder): void {
  const fixture = world.fixtures.get(tile);
  if (fixture === undefined) return;
  const { placed, spent } = world.ledger;
  liftFixture(world, tile);
  if ('item' in fixture) moveItems(world, placed, into, fixture.item, 1);
  if (fixture.kind === 'wall') moveItems(world, placed, into, fixture.root, 1);
  if (fixture.kind !== 'excavator') return;
  moveAll(world, fixture.hopper, into);
  const use = itemUse(world.catalog, fixture.item, 'excavator');
  if (use !== undefined) moveItems(world, spent, into, use.fuel, Math.floor(fixture.cycles / use.cyclesPerFuel));
}

/** Whether anything may be built on a tile, or drive onto it. */
export function isVacant(world: World, tile: Tile): boolean {
  return !world.fixtures.has(tile) && !world.terrain.generator.level.hubs.some((hub) => hub.tile === tile);
}
