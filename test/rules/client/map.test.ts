import { expect, test } from 'vitest';
import { kindlingsOf } from '../../../client/features/map/replay.ts';
import { sightingsIn } from '../../../client/features/map/sightings.ts';
import { MAX_MAP_MACHINES, MAX_MAP_TORCHES, WorldMapCache } from '../../../server/room/schema/answers.ts';
import { CELL_OFFSETS, chunkCentre, chunkOf, chunksAround } from '../../../shared/hex/chunk.ts';
import { NO_TILE, offsetsWithin, tileAtColumn } from '../../../shared/hex/tile.ts';
import { MAX_FIXTURES } from '../../../shared/protocol/limits.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import { content, newWorld, stage, wait } from '../../support/world.ts';

test('the map shows the lodes within sight of a tunnel, until they are dug out', () => {
  const world = newWorld();
  const { terrain } = world;
  const tile = tileAtColumn(200, 120);
  stage(world, { type: 'cave', tile, radius: 3 });
  const chunks = chunksAround(chunkOf(tile), 1);
  const shown = () =>
    new Set(
      sightingsIn(world, terrain.dug, chunks).flatMap(({ tile, material }) => (material.kind === 'ore' ? tile : [])),
    );
  const inRock = chunks
    .flatMap((chunk) => [...CELL_OFFSETS].map((offset) => chunkCentre(chunk) + offset))
    .filter((each) => !terrain.dug.has(each))
    .map((each) => terrain.generator.lodeAt(each))
    .filter((middle) => middle !== NO_TILE);
  const near = offsetsWithin(content.balance.wick.sightTiles.lamp);
  const inSight = new Set(inRock.filter((middle) => near.some((step) => terrain.dug.has(middle + step))));
  expect(inSight.size).toBeLessThan(new Set(inRock).size);
  expect(shown()).toEqual(inSight);
  const [mined] = inSight;
  expect(shown()).toContain(mined);
  for (const step of offsetsWithin(1)) terrain.remove(mined + step);
  expect(shown()).not.toContain(mined);
});

test('the replay has every torch and lantern up to the win, in order, and none after it', () => {
  const world = newWorld();
  stage(world, { type: 'wick', hub: 0 });
  wait(world, 1);
  stage(world, { type: 'hub', hub: 0, lit: true });
  const [wonAtTick, torches] = [world.tick, world.fixtures.size];
  wait(world, 1);
  stage(world, { type: 'wick', hub: 6 });
  const map = runToEnd(new WorldMapCache(world).draw());
  expect(map.torches.length).toBeGreaterThan(torches);
  expect(kindlingsOf(map, world.terrain.generator.level, wonAtTick).map(({ hub }) => hub ?? 'torch')).toEqual([
    ...Array(torches).fill('torch'),
    0,
  ]);
});

test('with the most fixtures that a world can have, the map carries a bounded sample from end to end', () => {
  const world = newWorld();
  for (let index = 0; index < MAX_FIXTURES; index++) {
    const fixture = index % 50 ? { kind: 'torch', burning: true, sinceTick: index } : { kind: 'excavator' };
    world.fixtures.set(tileAtColumn(index % 1000, Math.floor(index / 1000)), fixture);
  }
  const { torches, machines } = runToEnd(new WorldMapCache(world).draw());
  expect(torches.length).toBeLessThanOrEqual(MAX_MAP_TORCHES);
  expect(machines[0]).toEqual([tileAtColumn(0, 0), 'excavator']);
  expect(machines.length).toBeLessThanOrEqual(MAX_MAP_MACHINES);
  expect(torches.at(-1)[1]).toBeGreaterThan(0.99 * MAX_FIXTURES);
});
