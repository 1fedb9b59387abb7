import { expect, test } from 'vitest';
import { spawnEnemies } from '../../../server/features/enemies/spawning.ts';
import { clearChanges } from '../../../server/world/changes.ts';
import { isLit } from '../../../shared/features/wick/light.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { distanceToTile } from '../../../shared/hex/plane.ts';
import { centreX, centreY, rowOf, stepsBetween, TILE_SIZE, tileAtColumn, tileUnder } from '../../../shared/hex/tile.ts';
import {
  balance,
  eventsOf,
  FULL,
  plainWorld,
  runUntil,
  scriptLevel,
  setTorches,
  slayAll,
  swingAt,
} from '../../support/rules.ts';
import {
  arena,
  content,
  contentWith,
  isLikely,
  newWorld,
  run,
  stage,
  standAt,
  violations,
  wait,
} from '../../support/world.ts';

const { director, spawning } = balance;

/** Rolls for a long time at a steady pressure, and takes each enemy away as it comes. */
function spawnsAround(world, tile, pressure, minutes) {
  const spawns = [];
  standAt(world, 1, tile);
  world.status.pressure = pressure;
  for (const end = world.tick + minutes * 1200; world.tick < end; world.tick++) {
    spawnEnemies(world);
    if (world.enemies.size === 0) continue;
    spawns.push(...world.enemies.values());
    slayAll(world);
    clearChanges(world);
  }
  return spawns;
}

test("each zone spawns at its pool's rate times the pressure, from its own pool, before and after its lantern is lit", () => {
  const hubs = [
    { id: 'a', x: 0, y: 6000, r: 1280 },
    { id: 'b', x: 9000, y: 6000, r: 200 },
  ];
  const world = newWorld({
    with: contentWith((data) => scriptLevel(data, { hubs, spokes: [['a', 'b']] })),
  });
  const zoneOf = (tile) => world.terrain.generator.zones.zoneAt(centreX(tile), centreY(tile), world.lanterns);
  const isInPool = (entry, row) => entry.fromRow <= row && entry.toRow >= row;
  const places = { hub: tileUnder(0, 6000), spoke: tileUnder(3000, 6000), wilds: arena(world, 20, 216) };
  for (const lit of [false, true]) {
    stage(world, { type: 'hub', hub: 0, lit });
    for (const [place, tile] of Object.entries(places)) {
      const zone = place === 'wilds' ? place : `${place}_${lit ? 'lit' : 'dark'}`;
      const { perMinute, enemies } = content.zones[zone];
      const spawns = spawnsAround(world, tile, 2, 200);
      const isMisplaced = ({ to }) =>
        zoneOf(to) !== zone || distanceToTile(world.crew.get(1), to) < spawning.minTiles * TILE_SIZE;
      expect(isLikely(spawns.length, 200 * 120, (perMinute * 2) / 120), `${zone}: ${spawns.length}`).toBe(true);
      expect(spawns.filter(isMisplaced)).toEqual([]);
      const alike = spawns.filter(({ to }) =>
        enemies.every((entry) => isInPool(entry, rowOf(to)) === isInPool(entry, 216)),
      );
      const pool = enemies.filter((entry) => isInPool(entry, 216));
      const total = pool.reduce((sum, { weight }) => sum + weight, 0);
      for (const { id } of content.enemies) {
        const share = (pool.find(({ enemy }) => enemy === id)?.weight ?? 0) / (total || 1);
        expect(isLikely(alike.filter(({ kind }) => kind.id === id).length, alike.length, share), `${zone} ${id}`).toBe(
          true,
        );
      }
    }
  }
});

test("nothing spawns in daylight, in the wick's light or past the cap", () => {
  const world = newWorld({ with: content });
  const centre = arena(world, 20, 8);
  setTorches(world, tileAtColumn(1000, 5), tileAtColumn(1000, 11), tileAtColumn(1000, 17));
  const spawns = spawnsAround(world, centre, 10, 20);
  expect(spawns.length).toBeGreaterThan(50);
  expect(spawns.filter(({ to }) => rowOf(to) < spawning.daylightRows || isLit(world, to))).toEqual([]);
  for (let tick = 0; tick < 12_000; tick++, world.tick++) spawnEnemies(world);
  expect(world.enemies.size).toBe(spawning.capPerPlayer);
});

/** The phases of one cycle, and the seconds that each lasted. */
function cycleOf({ row = 40, hp = FULL, eachSecond = () => {}, ...options } = {}) {
  const world = plainWorld(options);
  arena(world, 3, row);
  const phases = {};
  for (let second = 0; second < 1000 && !(phases.peak && world.status.phase === 'rest'); second++) {
    for (const player of world.crew.values()) player.hp = hp;
    eachSecond(world);
    const isWarned = eventsOf(wait(world, 1), 'waveWarning').length > 0;
    phases[world.status.phase] ??= { seconds: 0, isWarned, pressure: world.status.pressure };
    phases[world.status.phase].seconds++;
  }
  return phases;
}

test('the director moves through rest, build-up, an announced wave and its peak', () => {
  const { rest, build, warning, peak } = cycleOf();
  expect(build.pressure).toBeGreaterThan(rest.pressure);
  expect(peak.pressure).toBeGreaterThan(build.pressure);
  expect(warning).toMatchObject({ isWarned: true, seconds: Math.ceil(director.warningSeconds) });
});

test('depth, a larger crew and the noise of digging bring a wave sooner, and a hurt crew gets longer', () => {
  const usual = cycleOf().build.seconds;
  const noisy = (world) => {
    const tile = tileUnder(world.crew.get(1).x, world.crew.get(1).y) + 1;
    world.terrain.set(tile, world.terrain.generator.plainRockAt(tile), 0.001);
    run(world, [swingAt(1, tile)]);
  };
  for (const options of [{ row: 900 }, { players: 8 }, { eachSecond: noisy }])
    expect(cycleOf(options).build.seconds, Object.keys(options)[0]).toBeLessThan(usual * 0.95);
  expect(cycleOf({ hp: FULL / 5 }).build.seconds).toBeGreaterThan(usual * 1.5);
});

test('a peaceful world has no waves, and a hard one has more pressure', () => {
  expect(cycleOf({ difficulty: 'peaceful' })).toEqual({ rest: { seconds: 1000, isWarned: false, pressure: 0 } });
  expect(cycleOf({ difficulty: 'hard' }).peak.pressure).toBeGreaterThan(cycleOf().peak.pressure);
});

function waveFor(players) {
  const edit = (data) => Object.assign(data.balance.director, { waveSize: 6, packSize: 4, fullWaveRow: 50 });
  const world = plainWorld({ players, edit });
  const centre = arena(world, 2, 80);
  for (const player of world.crew.values()) player.safeUntilTick = 1e9;
  world.status.phase = 'build';
  world.phaseTicks = 1;
  runUntil(world, () => world.status.phase === 'warning');
  return { world, centre, packs: world.status.packs };
}

test.each([
  { players: 1, size: 12 },
  { players: 2, size: 18 },
  { players: 4, size: 30 },
])(
  'a wave for $players is $size enemies, in packs that each set out from where they were marked',
  ({ players, size }) => {
    const { world, centre, packs } = waveFor(players);
    const starts = new Map();
    expect(packs.length).toBeGreaterThan(2);
    expect(Math.min(...packs.map(({ tile }) => stepsBetween(tile, centre)))).toBeGreaterThanOrEqual(spawning.minTiles);
    expect(packs[0].dueTick - world.tick).toBe(ticksIn(director.warningSeconds));
    while (world.status.packs.length > 0) {
      run(world);
      for (const { id, from } of world.enemies.values()) if (!starts.has(id)) starts.set(id, from);
    }
    expect(starts.size).toBe(size);
    expect([...starts.values()]).toEqual(packs.flatMap((pack) => Array(pack.size).fill(pack.tile)));
  },
);

test('a pack tunnels in buried, and comes up where it can get at the crew', () => {
  const { world } = waveFor(1);
  runUntil(world, () => world.enemies.size > 0);
  const pack = [...world.enemies.values()];
  expect(pack.filter(({ isBuried }) => !isBuried)).toEqual([]);
  runUntil(world, () => pack.every(({ isBuried }) => !isBuried));
  expect(violations(world)).toEqual([]);
});
