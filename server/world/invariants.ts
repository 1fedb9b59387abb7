import { isBurning } from '../../shared/features/wick/light.ts';
import { fixtureKindOf } from '../../shared/game/fixtures.ts';
import { qOf, rowOf, type Tile } from '../../shared/hex/tile.ts';
import type { Holder } from '../../shared/state/codecs.ts';
import { linksThatShouldBurn } from './check-wick.ts';
import { floodFromSurface } from './connectivity.ts';
import { OCCUPANTS, protectedTiles } from './fill.ts';
import type { Work } from './work.ts';
import type { World } from './world.ts';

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
  for (const { tiles } of OCCUPANTS) for (const [what, tile] of tiles(world)) mustBeOpen(what, tile);
  for (const enemy of world.enemies.values()) {
    if (!enemy.isBuried && world.enemiesByTile.get(enemy.to) !== enemy)
      violations.push(`two enemies share ${nameOf(enemy.to)}`);
  }
  for (const tile of protectedTiles(world)) if (terrain.dug.has(tile)) mustBeOpen('a protected tile', tile);
  return [...violations, ...(yield* checkWick(world))];
}

function* checkWick(world: World): Work<string[]> {
  const shouldBurn = yield* linksThatShouldBurn(world);
  const wrong = [...world.fixtures].find(([tile, fixture]) => isBurning(fixture) !== shouldBurn.has(tile));
  if (wrong === undefined) return [];
  const [tile, { kind }] = wrong;
  return [`the ${kind} at ${nameOf(tile)} ${shouldBurn.has(tile) ? 'is cold on the wick' : 'burns with no flame'}`];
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
      fixtureKindOf(fixture)
        .parts(fixture)
        .map((item) => [item, 1] as const),
    ),
  );
  const holders = [
    world.stash,
    world.ledger.spent,
    built,
    ...[...world.players.values()].map((player) => player.bag),
    ...[...world.graves.values()].map((grave) => grave.contents),
    ...fixtures.flatMap((fixture) => fixtureKindOf(fixture).holders(fixture)),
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
