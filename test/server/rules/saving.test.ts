import { expect, test } from 'vitest';
import { addEnemy } from '../../../server/features/enemies/enemies.ts';
import { loadWorld } from '../../../server/save/load.ts';
import { UnreadableWorld } from '../../../server/save/records.ts';
import { saveWorld, takeUnsaved } from '../../../server/save/save.ts';
import { hashOfWorld, simulate } from '../../../server/simulator/simulate.ts';
import { finish } from '../../../server/world/work.ts';
import { offsetsWithin, tileAtColumn } from '../../../shared/hex/tile.ts';
import { Random } from '../../../shared/worldgen/random.ts';
import {
  act,
  arena,
  bagOf,
  content,
  contentWith,
  digAt,
  give,
  newWorld,
  quietContent,
  run,
  stage,
  standAt,
  violations,
  wait,
} from '../../support/world.ts';

function busyWorld() {
  const world = newWorld({ players: 3, with: content });
  const centre = arena(world, 14, 200);
  give(world, 1, { wall: 1, excavator: 1, coal: 9, tin: 2 });
  for (const [item, tile] of [
    ['wall', centre + 1],
    ['excavator', centre - 1],
  ])
    act(world, 1, { type: 'place', item, tile, side: 2 });
  act(world, 1, { type: 'fuelExcavator', tile: centre - 1 });
  standAt(world, 3, centre + 9);
  stage(
    world,
    { type: 'health', player: 3, hp: 0 },
    ...[5, 6, 7].map((far) => ({ type: 'enemy', kind: 'spitter', tile: centre - far })),
  );
  act(world, 3, { type: 'giveUp' });
  run(world, [{ type: 'leave', player: 3 }], 200);
  return world;
}

test('a loaded world plays on exactly as the one that was saved', () => {
  const world = busyWorld();
  const loaded = finish(loadWorld(content, saveWorld(world)));
  expect(loaded.enemies.size).toBeGreaterThan(0);
  for (const each of [world, loaded]) wait(each, 120);
  expect(hashOfWorld(loaded)).toBe(hashOfWorld(world));
});

test('a save after one dig holds that chunk and the core, however large the world', () => {
  const world = newWorld();
  stage(world, { type: 'tunnels', tiles: 50_000 });
  finish(takeUnsaved(world));
  standAt(world, 1, tileAtColumn(0, 1));
  digAt(world, 1, tileAtColumn(1, 1));
  expect(
    finish(takeUnsaved(world))
      .filter(({ data }) => data !== null)
      .map(({ kind }) => kind),
  ).toEqual(['core', 'tiles']);
});

test('a world keeps its terrain through a content edit, and an item that was removed stays in the bag', () => {
  const world = newWorld();
  give(world, 1, { tin: 5 });
  const edited = contentWith((data) => {
    data.layers = [{ ...data.layers[3], firstRow: 0, lastRow: 1023, inclusions: [] }];
    data.materials = data.materials.filter(({ id }) => id !== 'tin').reverse();
    data.items = data.items.filter(({ id }) => id !== 'tin');
    data.level.hubsPerBand = { stone: 2 };
  });
  const loaded = finish(loadWorld(edited, saveWorld(world)));
  const materials = ({ terrain }) =>
    offsetsWithin(90).map((offset) => terrain.materialAt(tileAtColumn(0, 95) + offset).id);
  expect(materials(loaded)).toEqual(materials(world));
  expect(materials(loaded)).toContain('tin');
  act(loaded, 1, { type: 'store', item: 'tin', count: 2 });
  expect(bagOf(finish(loadWorld(quietContent, saveWorld(loaded))), 1)).toEqual({ tin: 3 });
});

test.each(['genesis', 'core', 'tiles', 'extras', 'player', 'grave'])(
  'a world with a %s record missing is refused',
  (kind) => {
    expect(() =>
      finish(
        loadWorld(
          content,
          saveWorld(busyWorld()).filter((record) => record.kind !== kind),
        ),
      ),
    ).toThrow(UnreadableWorld);
  },
);

test.each(['format', 'generator'])('a world of a newer %s is refused as that', (field) => {
  const newer = (record) => ({
    ...record,
    data: Buffer.from(JSON.stringify({ ...JSON.parse(Buffer.from(record.data)), [field]: 99 })),
  });
  const records = saveWorld(newWorld()).map((record) => (record.kind === 'genesis' ? newer(record) : record));
  expect(() => finish(loadWorld(content, records))).toThrow('newer version');
});

test('fuzz: a record with bytes changed or cut is refused, or gives a world that runs', () => {
  const records = saveWorld(busyWorld());
  const random = new Random(1);
  const outcomes = { refused: 0, ran: 0 };
  for (let round = 0; round < 400; round++) {
    const victim = records[random.between(0, records.length - 1)];
    const data = Uint8Array.from(victim.data).subarray(
      0,
      round % 10 === 0 ? random.between(0, victim.data.length) : undefined,
    );
    data[random.between(0, data.length)] = round % 2 ? random.between(48, 57) : random.between(0, 255);
    try {
      const world = finish(
        loadWorld(
          content,
          records.map((record) => (record === victim ? { ...record, data } : record)),
        ),
      );
      wait(world, 2);
      expect(violations(world).filter((violation) => !/items|two enemies|burning lantern/.test(violation))).toEqual([]);
      outcomes.ran++;
    } catch (error) {
      if (!(error instanceof UnreadableWorld)) throw error;
      outcomes.refused++;
    }
  }
  expect(Math.min(outcomes.refused, outcomes.ran)).toBeGreaterThan(10);
});

test.each([1, 2, 3, 4, 5, 6])('seed %i plays 10,000 ticks with faults and no violation', (seed) => {
  const report = simulate(content, { seed, ticks: 10_000, players: 4, faults: true });
  expect(report).toMatchObject({ problems: [], ticks: 10_000 });
  expect(Math.min(report.tilesDug, report.upheavals, report.reloads, report.falls)).toBeGreaterThan(0);
});

test('the same seed gives the same state, and another seed another', () => {
  const [first, again, other] = [1, 1, 2].map(
    (seed) => simulate(content, { seed, ticks: 2000, players: 3, faults: true }).stateHash,
  );
  expect([first === again, first === other]).toEqual([true, false]);
});

test('four bots have a pick within two minutes, a lantern within eight, and light the Heart in three to five hours', () => {
  const { won, ticks, firsts, problems } = simulate(content, { seed: 1, ticks: 360_000, players: 4, faults: false });
  expect([won, problems, firsts.stone_pick <= 2, firsts['lantern 1'] <= 8, ticks > 216_000]).toEqual([
    true,
    [],
    true,
    true,
    true,
  ]);
});

const SOLID = tileAtColumn(1500, 500);

test.each([
  ['does not lead to the surface', (world) => world.terrain.remove(SOLID)],
  ['the connected set differs', (world) => world.connected.add(SOLID)],
  ['the dig front', (world) => Object.assign(world.status, { digFront: SOLID })],
  ['player 1 at', (world) => standAt(world, 1, SOLID)],
  ['a gravestone at', (world) => world.graves.set(0, { id: 0, tile: SOLID, owner: 1, name: '', contents: new Map() })],
  ['a fixture (gas)', (world) => world.fixtures.set(SOLID, { kind: 'gas' })],
  ['an enemy at', (world) => addEnemy(world, content.enemies[0], SOLID)],
  ['a burning lantern', (world) => world.lanterns.fill(3)],
  ['items do not add up', (world) => world.stash.set('gold', 1e6)],
  ['1 wall built', (world) => world.ledger.placed.set('wall', 1)],
  ['it should hold 1 marks', (world) => world.terrain.marks.set(SOLID, { material: 5, hp: 1, maxHp: 2 })],
  ['the reloaded world differs', (world) => Object.assign(world.crew.get(1), { tool: 'never_owned' })],
])('the simulator reports "%s" in a world that was broken on purpose', (problem, breakIt) => {
  const { problems } = simulate(content, {
    seed: 1,
    ticks: 5,
    players: 2,
    faults: true,
    tamper: (world) => world.tick === 5 && breakIt(world),
  });
  expect(problems.join('\n')).toContain(problem);
});
