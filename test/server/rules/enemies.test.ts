import { expect, test } from 'vitest';
import { removeEnemy } from '../../../server/features/enemies/enemies.ts';
import { spawnEnemies } from '../../../server/features/enemies/spawning.ts';
import { clearChanges } from '../../../server/world/changes.ts';
import { Stance } from '../../../shared/features/enemies/state.ts';
import { bandsBeforeHeart, lanternTerms } from '../../../shared/features/lanterns/terms.ts';
import { distanceToTile } from '../../../shared/hex/plane.ts';
import {
  centreX,
  centreY,
  NEIGHBOURS,
  rowOf,
  stepsBetween,
  tileAtColumn,
  tileUnder,
} from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import {
  act,
  arena,
  bagOf,
  carve,
  content,
  contentWith,
  give,
  inputOf,
  isLikely,
  newWorld,
  refusalOf,
  run,
  stage,
  standAt,
  wait,
} from '../../support/world.ts';

function summon(world, kind, tile) {
  stage(world, { type: 'enemy', kind, tile });
  return [...world.enemies.values()].at(-1);
}

function runUntil(world, isDone, seconds = 30) {
  for (let tick = 0; tick < seconds * 20 && !isDone(); tick++) run(world);
  expect(isDone()).toBe(true);
}

const slayAll = (world) => [...world.enemies.values()].map((enemy) => removeEnemy(world, enemy));

test('an enemy finds its way round through tunnels', () => {
  const world = newWorld();
  const { e } = carve(
    world,
    `
    1 # e . .
     . # # # .
    # . # # # .
     # . . . . #`,
  );
  summon(world, 'mite', e);
  runUntil(world, () => world.crew.get(1).hp < 100);
});

test.each(content.enemies)('$name signals before its first blow lands', ({ id, windupSeconds }) => {
  const world = newWorld();
  const enemy = summon(world, id, arena(world, 9) + 5);
  runUntil(world, () => enemy.stance === Stance.windup);
  wait(world, windupSeconds - 0.05);
  expect([enemy.stance, world.crew.get(1).hp]).toEqual([Stance.windup, 100]);
  runUntil(world, () => world.crew.get(1).hp < 100);
});

test.each([
  ['mite', 1],
  ['ramhorn', 5],
  ['spitter', 5],
  ['gnawer', 1],
  ['warden', 2],
])('a step aside dodges the attack of a %s, which it signals from %i tiles away', (kind, tiles) => {
  const world = newWorld();
  const centre = arena(world, 9);
  const enemy = summon(world, kind, centre + tiles);
  runUntil(world, () => enemy.stance === Stance.windup);
  expect(enemy.to).toBe(centre + tiles);
  standAt(world, 1, centre + 2 * NEIGHBOURS[2]);
  runUntil(world, () => enemy.stance === Stance.recover && world.shots.size === 0);
  expect(world.crew.get(1).hp).toBe(100);
  expect(enemy.to === centre + tiles).toBe(kind !== 'ramhorn');
});

test('a spitter whose spit never lands comes closer, and so never blocks a tunnel for good', () => {
  const world = newWorld();
  const centre = arena(world, 9);
  const enemy = summon(world, 'spitter', centre + 6);
  runUntil(
    world,
    () => {
      world.shots.clear();
      return stepsBetween(enemy.to, centre) <= 3;
    },
    120,
  );
});

test('the pick is a weapon that hits ahead and not behind, and a sling reaches further', () => {
  const world = newWorld();
  const centre = arena(world, 9);
  give(world, 1, { stone_pick: 1, sling: 1, stone: 1 });
  const enemies = [1, -1, 6 * NEIGHBOURS[1] - 3].map((offset) =>
    Object.assign(summon(world, 'gnawer', centre + offset), { until: 1e9 }),
  );
  run(world, () => [inputOf(1, { use: Use.swing, facing: 0 })], 16);
  run(world, () => [inputOf(1, { use: Use.shoot, facing: 16 })], 40);
  expect([enemies.map(({ hp }) => 130 - hp), bagOf(world, 1)]).toEqual([[20, 0, 10], { sling: 1 }]);
});

test('enemies keep out of daylight, and leave when far from everyone', () => {
  const world = newWorld();
  const enemy = summon(world, 'mite', arena(world, 8, 8) + 1);
  standAt(world, 1, tileAtColumn(1000, 1));
  expect(Math.min(...Array.from({ length: 200 }, () => run(world) && rowOf(enemy.to)))).toBe(6);
  standAt(world, 1, tileAtColumn(0, -2));
  wait(world, 2);
  expect(world.enemies.size).toBe(0);
});

/** Rolls for hours at a steady pressure, and takes each enemy away as it comes. */
function spawnsAround(world, tile, pressure, minutes) {
  const spawns = [];
  standAt(world, 1, tile);
  world.status.pressure = pressure;
  for (const end = world.tick + minutes * 1200; world.tick < end; world.tick++) {
    spawnEnemies(world);
    for (const enemy of world.enemies.values()) spawns.push(enemy);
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
    with: contentWith(({ level }) => Object.assign(level, { mode: 'scripted', hubs, spokes: [['a', 'b']] })),
  });
  const places = { hub: tileUnder(0, 6000), spoke: tileUnder(3000, 6000), wilds: arena(world, 20, 216) };
  for (const lit of [false, true]) {
    stage(world, { type: 'hub', hub: 0, lit });
    for (const [place, tile] of Object.entries(places)) {
      const zone = place === 'wilds' ? place : `${place}_${lit ? 'lit' : 'dark'}`;
      const { perMinute, enemies } = content.zones[zone];
      const spawns = spawnsAround(world, tile, 2, 300);
      expect(isLikely(spawns.length, 300 * 120, (perMinute * 2) / 120), `${zone}: ${spawns.length}`).toBe(true);
      expect(
        spawns.every(
          ({ to }) =>
            world.terrain.generator.zones.zoneAt(centreX(to), centreY(to), world.lanterns) === zone &&
            distanceToTile(world.crew.get(1), to) >= 7 * 32,
        ),
      ).toBe(true);
      const shallow = spawns.filter(({ to }) => rowOf(to) < 225);
      const pool = enemies.filter(({ fromRow, toRow }) => fromRow <= 216 && toRow >= 216);
      const total = pool.reduce((sum, { weight }) => sum + weight, 0);
      for (const { id } of content.enemies) {
        const weight = pool.find(({ enemy }) => enemy === id)?.weight ?? 0;
        expect(
          isLikely(shallow.filter(({ kind }) => kind.id === id).length, shallow.length, weight / (total || 1)),
          `${zone} ${id}`,
        ).toBe(true);
      }
    }
  }
});

test('nothing spawns in daylight or past the cap', () => {
  const world = newWorld({ with: content });
  const spawns = spawnsAround(world, arena(world, 20, 8), 10, 20);
  expect(spawns.length > 50 && spawns.every(({ to }) => rowOf(to) >= 6 && world.connected.has(to))).toBe(true);
  for (let tick = 0; tick < 12_000; tick++, world.tick++) spawnEnemies(world);
  expect(world.enemies.size).toBe(10);
});

/** The phases of one cycle, and the seconds that each lasted. */
function cycleOf({ row = 40, hp = 100, eachSecond = () => {}, ...options } = {}) {
  const world = newWorld({ with: content, ...options });
  arena(world, 14, row);
  const phases = {};
  for (let second = 0; second < 1000 && !(phases.peak && world.status.phase === 'rest'); second++) {
    for (const player of world.crew.values()) player.hp = hp;
    eachSecond(world);
    const isWarned = wait(world, 1).some(({ type }) => type === 'waveWarning');
    phases[world.status.phase] ??= {
      seconds: 0,
      isWarned,
      enemies: world.enemies.size,
      pressure: world.status.pressure,
    };
    phases[world.status.phase].seconds++;
    slayAll(world);
  }
  return phases;
}

test('the director moves through rest, build-up, an announced wave and its peak', () => {
  const { rest, build, warning, peak } = cycleOf();
  expect([rest.pressure, build.pressure > 0, peak.pressure > 2 * build.pressure]).toEqual([0, true, true]);
  expect([warning.isWarned, warning.seconds, peak.enemies >= 3]).toEqual([true, 8, true]);
});

test('depth, a larger crew and the noise of digging bring a wave sooner, and a hurt crew gets longer', () => {
  const usual = cycleOf().build.seconds;
  const noisy = (world) => {
    const tile = tileUnder(world.crew.get(1).x, world.crew.get(1).y) + 1;
    world.terrain.set(tile, world.terrain.generator.plainRockAt(tile), 0.001);
    run(world, [inputOf(1, { use: Use.swing, target: tile })]);
  };
  for (const options of [{ row: 900 }, { players: 8 }, { eachSecond: noisy }])
    expect(cycleOf(options).build.seconds).toBeLessThan(usual * 0.85);
  expect(cycleOf({ hp: 20 }).build.seconds).toBeGreaterThan(usual * 1.5);
});

test('a peaceful world has no waves, and a hard one has more pressure', () => {
  expect(cycleOf({ difficulty: 'peaceful' })).toEqual({
    rest: { seconds: 1000, isWarned: false, enemies: 0, pressure: 0 },
  });
  expect(cycleOf({ difficulty: 'hard' }).peak.pressure).toBeGreaterThan(cycleOf().peak.pressure);
});

function atLantern(hub, options) {
  const world = newWorld(options);
  const { level } = world.terrain.generator;
  const index = hub === 'heart' ? level.heart : hub;
  stage(world, { type: 'hub', hub: index, lit: false });
  standAt(world, 1, level.hubs[index].tile + 1);
  world.crew.get(1).safeUntilTick = 1e9;
  return { world, level, index, terms: lanternTerms(world.catalog, level, index) };
}

test('a lantern costs fuel and takes a stand, which advances only with a player in the hub, and then pays', () => {
  const { world, level, terms } = atLantern(0, { difficulty: 'peaceful' });
  expect(refusalOf(world, 1, { type: 'kindle', hub: 0 })).toBe('missing');
  give(world, 1, terms.fuel);
  act(world, 1, { type: 'kindle', hub: 0 });
  wait(world, 10);
  standAt(world, 1, tileAtColumn(0, -2));
  wait(world, 60);
  expect(world.stands.get(0)).toMatchObject({ progress: expect.closeTo(10 / terms.standSeconds, 1), stalled: 'empty' });
  standAt(world, 1, level.hubs[0].tile);
  expect(wait(world, terms.standSeconds - 10)).toContainEqual({ type: 'lanternLit', hub: 0 });
  expect([world.lanterns[0], bagOf(world, 1), refusalOf(world, 1, { type: 'storeAll' })]).toEqual([
    Lantern.lit,
    terms.reward,
    undefined,
  ]);
});

test('no stand is won by hiding behind walls, even ones that never fall', () => {
  const { world, level, terms } = atLantern(0, {
    with: contentWith(({ enemies }) => enemies.map((enemy) => Object.assign(enemy, { wallDamage: 0 }))),
  });
  give(world, 1, { ...terms.fuel, wall: 6 });
  standAt(world, 1, level.hubs[0].tile);
  for (const step of NEIGHBOURS)
    act(world, 1, { type: 'place', item: 'wall', tile: level.hubs[0].tile + step, side: 0 });
  act(world, 1, { type: 'kindle', hub: 0 });
  wait(world, 300);
  expect([world.fixtures.size, world.stands.get(0).stalled]).toEqual([6, 'smothered']);
  runUntil(world, () => slayAll(world) && world.lanterns[0] === Lantern.lit);
});

test('the Heart takes a lit lantern in each other band and its guardian slain, and wins the world, which goes on', () => {
  const { world, level, index, terms } = atLantern('heart');
  const bands = bandsBeforeHeart(level, world.lanterns);
  give(world, 1, { ...terms.fuel, ember_pick: 1 });
  for (const band of bands) {
    expect(refusalOf(world, 1, { type: 'kindle', hub: index })).toBe('heart-locked');
    stage(world, { type: 'hub', hub: level.hubs.findIndex((hub) => hub.band === band), lit: true });
  }
  act(world, 1, { type: 'kindle', hub: index });
  for (let second = 0; second < 200; second++) {
    for (const enemy of world.enemies.values()) if (enemy.kind.id !== 'warden') removeEnemy(world, enemy);
    wait(world, 1);
  }
  expect([bands.length, world.status.wonAtTick, world.stands.get(index).stalled]).toEqual([5, 0, 'smothered']);
  const events = run(world, () => [inputOf(1, { use: Use.swing, facing: (world.tick * 5) % 64 })], 4000);
  expect([events.some(({ type }) => type === 'won'), world.status.wonAtTick < world.tick]).toEqual([true, true]);
});
