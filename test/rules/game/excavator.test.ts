import { expect, test } from 'vitest';
import { crewRecord } from '../../../server/world/views.ts';
import { isLit } from '../../../shared/features/wick/light.ts';
import { NEIGHBOURS } from '../../../shared/hex/tile.ts';
import { byId } from '../../support/mods.ts';
import { buildAt, openTiles, plainWorld, ringed, setRock, setTorches, stashOf } from '../../support/rules.ts';
import { act, bagOf, carve, content, give, refusalOf, standAt, violations, wait } from '../../support/world.ts';

const MACHINE = {
  maxTier: 2,
  swathTiles: 3,
  cycleSeconds: 1,
  cyclesPerFuel: 3,
  maxFuel: 10,
  runCycles: 4,
  wakeChance: 0,
};

/** A world whose crew has bought every pick, and whose excavator has these numbers. */
function worksite(use = {}) {
  const world = plainWorld({ edit: ({ items }) => Object.assign(byId(items, 'excavator').use, MACHINE, use) });
  world.status.picks = content.tools.map(({ id }) => id);
  return world;
}

/** An excavator that faces east, at the foot of a shaft. */
function excavatorIn(row, use) {
  const world = worksite(use);
  const start = carve(world, '1', row)[1];
  return { world, start, machine: buildAt(world, 'excavator', start) };
}

function fuel(world, tile, coal) {
  give(world, 1, { coal });
  act(world, 1, { type: 'fuelExcavator', tile });
}

test('a fuelled excavator opens a swath in one tick, far end first, into its hopper, advances, and stops before hard rock', () => {
  const { world, start } = excavatorIn(100);
  setRock(world, 'obsidian', start + 5);
  const opened = [];
  world.terrain.watchers.add({
    tileChanged: (tile) => opened.push({ ahead: tile - start, tick: world.tick }),
    chunkChanged() {},
  });
  fuel(world, start, 2);
  wait(world, 10);
  const { tick } = opened[0];
  expect(opened).toMatchObject([{ ahead: 3, tick }, { ahead: 2, tick }, { ahead: 1, tick }, { ahead: 4 }]);
  expect(world.fixtures.get(start + 4)).toMatchObject({ blocked: true, cycles: 4, hopper: new Map([['stone', 4]]) });
  standAt(world, 1, start + 3);
  act(world, 1, { type: 'emptyHopper', tile: start + 4 });
  act(world, 1, { type: 'remove', tile: start + 4 });
  expect(bagOf(world, 1)).toEqual({ stone: 4, excavator: 1, coal: 1 });
  expect(violations(world)).toEqual([]);
});

test('it goes the way that it is aimed, and stops when its fuel is burnt', () => {
  const { world, start } = excavatorIn(100);
  act(world, 1, { type: 'aimExcavator', tile: start, side: 3 });
  fuel(world, start, 1);
  wait(world, 20);
  expect([...world.fixtures.keys()]).toEqual([start - 9]);
  expect(world.timers.size).toBe(0);
});

test("on the wick it makes a free run and lays the wick behind it, and what it digs is in the crew's record", () => {
  const { world, start, machine } = excavatorIn(5);
  give(world, undefined, { torch: 5 });
  act(world, 1, { type: 'switchExcavator', tile: start });
  wait(world, 20);
  expect(world.fixtures.get(start + 12)).toBe(machine);
  expect(crewRecord(world).tilesDug).toBe(12);
  expect(Object.fromEntries(world.ledger.spent)).toEqual({});
  expect(violations(world)).toEqual([]);
});

test('it carries the light with it down from daylight', () => {
  const { world, start } = excavatorIn(4);
  act(world, 1, { type: 'aimExcavator', tile: start, side: 1 });
  act(world, 1, { type: 'switchExcavator', tile: start });
  wait(world, 20);
  expect(world.fixtures.get(start + 12 * NEIGHBOURS[1])).toMatchObject({ kind: 'excavator' });
  expect(isLit(world, start + 12 * NEIGHBOURS[1])).toBe(true);
});

test('in the dark it has no free run', () => {
  const { world, start } = excavatorIn(100);
  expect(refusalOf(world, 1, { type: 'switchExcavator', tile: start })).toBe('no-flame');
});

test('torches never block it, and it leaves them standing', () => {
  const { world, start, machine } = excavatorIn(100);
  const torches = [1, 2, 3].map((ahead) => start + ahead);
  openTiles(world, ...torches);
  setTorches(world, ...torches);
  fuel(world, start, 1);
  wait(world, 1.3);
  expect(world.fixtures.get(start + 4)).toBe(machine);
  expect(torches.filter((tile) => world.fixtures.get(tile)?.kind === 'torch')).toEqual(torches);
});

test('a ring that it closes pays the stash', () => {
  const world = worksite({ swathTiles: 1 });
  const { neck } = ringed(world);
  buildAt(world, 'excavator', neck - 1);
  fuel(world, neck - 1, 1);
  wait(world, 3);
  expect(stashOf(world)).toEqual({ stone: 7 });
});

test('its noise draws enemies', () => {
  const { world, start } = excavatorIn(100, { wakeChance: 1 });
  fuel(world, start, 1);
  wait(world, 5.5);
  expect(world.enemies.size).toBe(3);
});

test("it digs nothing that the crew's best pick could not", () => {
  const { world, start } = excavatorIn(100, { maxTier: 9 });
  world.status.picks = ['stone_pick'];
  setRock(world, 'granite', start + 2);
  fuel(world, start, 1);
  wait(world, 3);
  expect(world.fixtures.get(start + 1)).toMatchObject({ kind: 'excavator', blocked: true });
});

test('a free run takes no coal, from the stash for its torches or from its own tank once it is over', () => {
  const { world, start, machine } = excavatorIn(4);
  fuel(world, start, 2);
  give(world, undefined, { coal: 5 });
  act(world, 1, { type: 'aimExcavator', tile: start, side: 1 });
  act(world, 1, { type: 'switchExcavator', tile: start });
  wait(world, 20);
  expect(world.fixtures.get(start + 12 * NEIGHBOURS[1])).toBe(machine);
  expect(machine.cycles).toBe(6);
  expect(stashOf(world).coal).toBeGreaterThanOrEqual(5);
  expect(violations(world)).toEqual([]);
});

test('a fuelled one can be stopped in the dark, keeps its fuel, and starts again', () => {
  const { world, start, machine } = excavatorIn(100);
  fuel(world, start, 1);
  act(world, 1, { type: 'switchExcavator', tile: start });
  wait(world, 5);
  expect(world.fixtures.get(start)).toMatchObject({ cycles: 3 });
  act(world, 1, { type: 'switchExcavator', tile: start });
  wait(world, 5);
  expect(world.fixtures.get(start + 9)).toBe(machine);
});

test('it stands still while it is being aimed', () => {
  const { world, start } = excavatorIn(100);
  setRock(world, 'obsidian', start + 1);
  fuel(world, start, 1);
  for (const side of [1, 2, 3]) {
    wait(world, 2);
    act(world, 1, { type: 'aimExcavator', tile: start, side });
  }
  wait(world, 2);
  expect(world.fixtures.get(start)).toMatchObject({ side: 3, cycles: 3 });
});
