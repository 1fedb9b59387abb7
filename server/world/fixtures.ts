// Places, finds and removes fixtures: the things that stand on a tile, such as walls, torches and machines.

import { isInReach } from '../../shared/features/digging/dig-rules.ts';
import { type Fixture, type FixtureOf, fixtureKindOf } from '../../shared/game/fixtures.ts';
import type { Player } from '../../shared/game/player.ts';
import { statsOf } from '../../shared/game/stats.ts';
import { chunkOf } from '../../shared/hex/chunk.ts';
import type { Point } from '../../shared/hex/plane.ts';
import { isSurface, type Tile, tileUnder } from '../../shared/hex/tile.ts';
import type { Refusal } from '../../shared/protocol/events.ts';
import { MAX_FIXTURES, MAX_FIXTURES_PER_CHUNK } from '../../shared/protocol/limits.ts';
import type { Inventory } from '../../shared/state/codecs.ts';
import { moveAll, moveItems } from './items.ts';
import type { Occupants } from './terrain/occupants.ts';
import type { Editable } from './tracked.ts';
import type { World } from './world.ts';

/** Runs `act` on the fixture on a tile, if it is of this kind and the player can reach it. */
export function workOn<Kind extends Fixture['kind']>(
  world: World,
  player: Player,
  tile: Tile,
  kind: Kind,
  act: (fixture: Editable<FixtureOf<Kind>>) => Refusal | undefined,
): Refusal | undefined {
  const fixture = world.fixtures.get(tile);
  if (fixture?.kind !== kind) return { reason: 'nothing-there' };
  if (!isInReach(statsOf(world.catalog, player), player, tile)) return { reason: 'out-of-reach' };
  return act(world.fixtures.edit(tile, fixture as FixtureOf<Kind>));
}

export function setFixture(world: World, tile: Tile, fixture: Fixture): void {
  world.fixtures.set(tile, fixture);
  world.wick.fixtureChanged(tile);
}

/** Takes a fixture off its tile. The caller must account for its items, which the ledger still counts as placed. */
export function liftFixture(world: World, tile: Tile): void {
  world.fixtures.delete(tile);
  // A stump that was built on grows back once it is clear again.
  if (isSurface(tile)) world.timers.set(tile, world.tick + 1);
  else world.timers.delete(tile);
  world.wick.fixtureChanged(tile);
}

/** Takes a fixture apart: its parts, all that it holds and its refund go to `into`. */
export function dismantle(world: World, tile: Tile, into: Inventory): void {
  const fixture = world.fixtures.get(tile);
  if (fixture === undefined) return;
  const { parts, inventories, refund } = fixtureKindOf(fixture);
  const { placed, spent } = world.ledger;
  liftFixture(world, tile);
  for (const part of parts(fixture)) moveItems(world, placed, into, part, 1);
  for (const inventory of inventories(fixture)) moveAll(world, inventory, into);
  for (const [item, count] of Object.entries(refund(fixture, world.catalog)))
    moveItems(world, spent, into, item, count);
}

/** Whether a fixture of this kind stands within `reach`, a list of offsets, of a place. */
export function isFixtureNear(world: World, at: Point, kind: Fixture['kind'], reach: readonly number[]): boolean {
  const tile = tileUnder(at.x, at.y);
  return reach.some((step) => world.fixtures.get(tile + step)?.kind === kind);
}

export function hasRoomForFixture({ fixtures }: World, tile: Tile): boolean {
  return fixtures.size < MAX_FIXTURES && fixtures.inChunk(chunkOf(tile)).size < MAX_FIXTURES_PER_CHUNK;
}

/** Whether anything may be built on a tile, or drive onto it. */
export function isVacant(world: World, tile: Tile): boolean {
  return !world.fixtures.has(tile) && !world.terrain.generator.level.hubs.some((hub) => hub.tile === tile);
}

export const FIXTURES_ON_THE_GROUND: Occupants = {
  *tiles(world) {
    for (const [tile, { kind }] of world.fixtures) yield [`a fixture (${kind})`, tile];
  },
  *spared(world) {
    for (const [tile, fixture] of world.fixtures) if (fixtureKindOf(fixture).isSpared) yield tile;
  },
  clearOut(world, isBuried) {
    for (const tile of [...world.fixtures.keys()].filter(isBuried).sort((a, b) => a - b))
      dismantle(world, tile, world.stash);
  },
};
