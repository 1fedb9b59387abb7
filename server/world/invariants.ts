import { qOf, rowOf, type Tile, tileUnder } from '../../shared/hex/tile.ts';
import { Lantern } from '../../shared/zones/zone-grid.ts';
import { floodFromSurface } from './connectivity.ts';
import { protectedTiles } from './fill.ts';
import type { Work } from './work.ts';
import type { Holder, World } from './world.ts';

const nameOf = (tile: Tile): string => `(${qOf(tile)}, ${rowOf(tile)})`;

/** Each way in which a world is not as it must be between two ticks. It trusts none of the world's own indexes. */
export function* checkWorld(world: World): Work<string[]> {
  const { terrain } = world;
  const violations = checkItems(world);
  const { connected, deepest } = yield* floodFromSurface(terrain.dug);
  const rock = terrain.dug.toArray().filter((tile) => rowOf(tile) >= 0);
  const stranded = rock.find((tile) => !connected.has(tile));
  if (stranded !== undefined) violations.push(`the open tile ${nameOf(stranded)} does not lead to the surface`);
  if (
    connected.size !== world.connected.size ||
    rock.some((tile) => connected.has(tile) !== world.connected.has(tile))
  ) {
    violations.push('the connected set differs from a fresh flood');
  }
  if (deepest !== world.status.digFront)
    violations.push(`the dig front is not the deepest open tile, ${nameOf(deepest)}`);

  const mustBeOpen = (what: string, tile: Tile): void => {
    const isReachable = rowOf(tile) < 0 ? terrain.isOpen(tile) : connected.has(tile);
    if (!isReachable) violations.push(`${what} at ${nameOf(tile)} is in rock or cut off`);
  };
  for (const player of world.crew.values()) mustBeOpen(`player ${player.id}`, tileUnder(player.x, player.y));
  for (const grave of world.graves.values()) mustBeOpen('a gravestone', grave.tile);
  for (const [tile, { kind }] of world.fixtures) mustBeOpen(`a fixture (${kind})`, tile);
  for (const foe of world.enemies.values()) {
    mustBeOpen('an enemy', foe.to);
    if (world.taken.get(foe.to) !== foe) violations.push(`two enemies share ${nameOf(foe.to)}`);
  }
  terrain.generator.level.hubs.forEach(({ tile }, hub) => {
    if (world.lanterns[hub] >= Lantern.kindling) mustBeOpen('a burning lantern', tile);
  });
  for (const tile of protectedTiles(world)) if (terrain.dug.has(tile)) mustBeOpen('a protected tile', tile);
  return violations;
}

function total(holders: Iterable<Iterable<readonly [string, number]>>): Holder {
  const sums: Holder = new Map();
  for (const holder of holders) for (const [item, count] of holder) sums.set(item, (sums.get(item) ?? 0) + count);
  return sums;
}

/** What was mined equals what is held, stored, buried, built and spent. */
function checkItems(world: World): string[] {
  const fixtures = [...world.fixtures.values()];
  const built = total(
    fixtures.map((fixture) =>
      ['item' in fixture ? fixture.item : '', 'root' in fixture ? fixture.root : '']
        .filter((item) => item !== '')
        .map((item) => [item, 1] as const),
    ),
  );
  const holders = [
    world.stash,
    world.ledger.spent,
    built,
    ...[...world.players.values()].map((player) => player.bag),
    ...[...world.graves.values()].map((grave) => grave.contents),
    ...fixtures.flatMap((fixture) => (fixture.kind === 'excavator' ? [fixture.hopper] : [])),
  ];
  const violations = [
    ...differences('mined', world.ledger.mined, total(holders)),
    ...differences('built', world.ledger.placed, built),
  ];
  const isSound = (count: number): boolean => Number.isInteger(count) && count > 0;
  if (!holders.every((holder) => [...holder.values()].every(isSound)))
    violations.push('an item count is not a whole number above zero');
  return violations;
}

function differences(verb: string, expected: Holder, found: Holder): string[] {
  return [...new Set([...expected.keys(), ...found.keys()])]
    .filter((item) => expected.get(item) !== found.get(item))
    .map((item) => `items do not add up: ${expected.get(item) ?? 0} ${item} ${verb}, ${found.get(item) ?? 0} found`);
}
