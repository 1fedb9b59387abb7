import { expect, test } from 'vitest';
import { UnreadableWorld } from '../../../server/records.ts';
import { loadWorld } from '../../../server/save/load.ts';
import { saveWorld, takeUnsaved } from '../../../server/save/save.ts';
import { hashOfWorld } from '../../../server/simulator/history.ts';
import { offsetsWithin, tileAtColumn } from '../../../shared/hex/tile.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import { Random } from '../../../shared/worldgen/random.ts';
import { plainWorld } from '../../support/rules.ts';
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
  give(world, 3, { wood: 1 });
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
  const loaded = runToEnd(loadWorld(content, saveWorld(world)));
  expect(loaded.enemies.size).toBeGreaterThan(0);
  for (const each of [world, loaded]) wait(each, 120);
  expect(hashOfWorld(loaded)).toBe(hashOfWorld(world));
});

test('a save after one dig holds that chunk and the core, however large the world', () => {
  const world = plainWorld();
  stage(world, { type: 'tunnels', tiles: 50_000 });
  runToEnd(takeUnsaved(world));
  standAt(world, 1, tileAtColumn(0, 1));
  digAt(world, 1, tileAtColumn(1, 1));
  expect(
    runToEnd(takeUnsaved(world))
      .filter(({ data }) => data !== null)
      .map(({ kind }) => kind),
  ).toEqual(['core', 'tiles']);
});

test('a world keeps its terrain through a content edit, and an item that was removed stays in the bag', () => {
  const world = newWorld();
  give(world, 1, { tin: 5 });
  const edited = contentWith((data) => {
    data.layers = [{ ...data.layers[3], firstRow: 0, lastRow: 1023, inclusions: [], lodes: [], twist: undefined }];
    data.materials = data.materials.filter(({ id }) => id !== 'tin').reverse();
    data.items = data.items.filter(({ id }) => id !== 'tin');
    data.level.hubsPerBand = { stone: 2 };
  });
  const loaded = runToEnd(loadWorld(edited, saveWorld(world)));
  const materials = ({ terrain }) =>
    offsetsWithin(90).map((offset) => terrain.materialAt(tileAtColumn(0, 95) + offset)?.id);
  expect(materials(loaded)).toEqual(materials(world));
  expect(materials(loaded)).toContain('tin');
  act(loaded, 1, { type: 'store', item: 'tin', count: 2 });
  expect(bagOf(runToEnd(loadWorld(quietContent, saveWorld(loaded))), 1)).toEqual({ tin: 3 });
});

test.each(['genesis', 'core', 'tiles', 'extras', 'player', 'grave'])(
  'a world with a %s record missing is refused',
  (kind) => {
    expect(() =>
      runToEnd(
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
  const records = saveWorld(plainWorld()).map((record) => (record.kind === 'genesis' ? newer(record) : record));
  expect(() => runToEnd(loadWorld(content, records))).toThrow('newer version');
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
      const world = runToEnd(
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
