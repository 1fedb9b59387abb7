import { MAX_REWIND_TICKS } from '../../shared/features/health/blows.ts';
import { isBurning } from '../../shared/features/wick/light.ts';
import { fixtureKindOf } from '../../shared/game/fixtures.ts';
import { isSurface, qOf, rowOf, type Tile } from '../../shared/hex/tile.ts';
import { findInSlices, SLICE, type SlicedJob } from '../../shared/sliced-job.ts';
import type { Items } from '../../shared/state/codecs.ts';
import { addTo } from '../features/digging/haul.ts';
import { floodFromSurface } from '../world/terrain/connectivity.ts';
import type { World } from '../world/world.ts';
import { linksThatShouldBurn } from './check-wick.ts';
import { OCCUPANTS, protectedTiles } from './fill.ts';

const nameOf = (tile: Tile): string => `(${qOf(tile)}, ${rowOf(tile)})`;

/** Each way in which a world is not as it must be between two ticks. It trusts none of the world's own indexes. */
export function* checkWorld(world: World): SlicedJob<string[]> {
  const { terrain } = world;
  const violations = yield* checkItems(world);
  const { connected, deepest } = yield* floodFromSurface(terrain.dug);
  const dug = terrain.dug.toArray();
  const stranded = yield* findInSlices(dug, (tile) => !isSurface(tile) && !connected.has(tile));
  if (stranded !== undefined) violations.push(`the open tile ${nameOf(stranded)} does not lead to the surface`);
  const disputed = yield* findInSlices(dug, (tile) => connected.has(tile) !== world.connected.has(tile));
  if (connected.size !== world.connected.size || disputed !== undefined) {
    violations.push('the connected set differs from a fresh flood');
  }
  if (deepest !== world.status.digFront)
    violations.push(`the dig front is not the deepest open tile, ${nameOf(deepest)}`);

  const mustBeOpen = (what: string, tile: Tile): void => {
    const isReachable = rowOf(tile) < 0 ? terrain.isOpen(tile) : connected.has(tile);
    if (!isReachable) violations.push(`${what} at ${nameOf(tile)} is in rock or cut off`);
  };
  let checked = 0;
  for (const { tiles } of OCCUPANTS) {
    for (const [what, tile] of tiles(world)) {
      mustBeOpen(what, tile);
      if (++checked % SLICE === 0) yield;
    }
  }
  for (const { id, blows } of world.crew.values()) {
    if (blows.some(({ tick }) => tick <= world.tick - MAX_REWIND_TICKS))
      violations.push(`a blow on player ${id} is overdue`);
  }
  for (const enemy of world.enemies.values()) {
    if (!enemy.isBuried && world.enemiesByTile.get(enemy.to) !== enemy)
      violations.push(`two enemies share ${nameOf(enemy.to)}, or one is missing from its index`);
  }
  for (const tile of yield* protectedTiles(world)) if (terrain.dug.has(tile)) mustBeOpen('a protected tile', tile);
  return [...violations, ...(yield* checkWick(world))];
}

function* checkWick(world: World): SlicedJob<string[]> {
  const shouldBurn = yield* linksThatShouldBurn(world);
  const wrong = yield* findInSlices(world.fixtures, ([tile, fixture]) => isBurning(fixture) !== shouldBurn.has(tile));
  if (wrong === undefined) return [];
  const [tile, { kind }] = wrong;
  return [`the ${kind} at ${nameOf(tile)} ${shouldBurn.has(tile) ? 'is cold on the wick' : 'burns with no flame'}`];
}

/** What was mined equals what is held, stored, buried, built and spent. */
function* checkItems(world: World): SlicedJob<string[]> {
  const built = new Map<string, number>();
  const found = new Map<string, number>();
  let isSound = true;
  const count = (inventory: Items): void => {
    for (const [item, held] of inventory) {
      isSound &&= Number.isInteger(held) && held > 0;
      addTo(found, item, held);
    }
  };
  for (const fixture of world.fixtures.values()) {
    const { parts, inventories } = fixtureKindOf(fixture);
    for (const part of parts(fixture)) addTo(built, part, 1);
    inventories(fixture).forEach(count);
    yield;
  }
  for (const { contents } of world.graves.values()) {
    count(contents);
    yield;
  }
  [world.stash, world.ledger.spent, built, ...[...world.players.values()].map(({ bag }) => bag)].forEach(count);
  return [
    ...differences('mined', world.ledger.mined, found),
    ...differences('built', world.ledger.placed, built),
    ...(isSound ? [] : ['an item count is not a whole number above zero']),
  ];
}

function differences(verb: string, expected: Items, found: Items): string[] {
  return [...new Set([...expected.keys(), ...found.keys()])]
    .filter((item) => expected.get(item) !== found.get(item))
    .map((item) => `items do not add up: ${expected.get(item) ?? 0} ${item} ${verb}, ${found.get(item) ?? 0} found`);
}
