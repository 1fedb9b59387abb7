import { describe, expect, test } from 'vitest';
import { addEnemy } from '../../../server/features/enemies/enemies.ts';
import { hurtPlayer } from '../../../server/features/health/health.ts';
import { snuffTorch } from '../../../server/features/torches/torches.ts';
import { checkStandsEnd } from '../../../server/simulator/stands-end.ts';
import { dismantle } from '../../../server/world/fixtures.ts';
import { draftsWaiting } from '../../../shared/features/charms/draft.ts';
import { ringRoundHeap } from '../../../shared/features/lanterns/heaps.ts';
import { standRecordOf, starsOf } from '../../../shared/features/lanterns/stars.ts';
import { kindlingCost, sceneOf } from '../../../shared/features/lanterns/terms.ts';
import { isBurning } from '../../../shared/features/wick/light.ts';
import { flameReachOf } from '../../../shared/features/wick/reach.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { distanceToTile } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, offsetsWithin, stepsBetween, TILE_SIZE, tileAtColumn } from '../../../shared/hex/tile.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import { SPAWN_TILE } from '../../../shared/worldgen/camp.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import {
  atLantern,
  balance,
  cutAt,
  dummy,
  knockDown,
  openTiles,
  plainWorld,
  ringAround,
  runUntil,
  setTorches,
  slayAll,
  stashOf,
  winStand,
  withEnemy,
} from '../../support/rules.ts';
import { act, give, refusalOf, run, stage, standAt, violations, wait } from '../../support/world.ts';

const RULES = balance.stands;

/** A stand that has just begun, with a crew that takes no harm. */
function begun(which, options) {
  const scene = atLantern(which, options);
  const { world, hub } = scene;
  if (which === 'heart') scene.unlockHeart();
  for (const player of world.crew.values()) {
    give(world, player.id, { ember_pick: 1 });
    player.safeUntilTick = 1e9;
  }
  scene.kindle();
  wait(world, 0.5);
  return { ...scene, stand: world.stands.get(hub) };
}

/** No wave comes, so that the flame changes only by what a test does. */
function noWave(data) {
  for (const terms of [...data.lanterns.byDepth, data.lanterns.heart]) terms.waveSize = 0;
  withEnemy()(data);
}

function cutHeap(world, heap) {
  const ring = [...ringRoundHeap(world, statsOf(world.catalog, world.crew.get(1)), heap).toDig];
  const [neck, ...rest] = ring.sort((a, b) => world.terrain.isExposed(b) - world.terrain.isExposed(a));
  openTiles(world, ...rest);
  standAt(
    world,
    1,
    ringAround(neck, 1).find((tile) => world.connected.has(tile)),
  );
  return cutAt(world, neck);
}

describe('the flame', () => {
  test('is drained by each enemy in the cavern, and fed by no kill', () => {
    const { world, hub, tile, terms, stand } = begun('stone', { edit: noWave });
    const enemy = Object.assign(
      dummy(
        world,
        ringAround(tile, 5).find((each) => world.connected.has(each)),
      ),
      { stand: hub },
    );
    wait(world, 10);
    const left = 1 - (10 * enemy.kind.size * terms.drain * (1 - RULES.loneRelief)) / RULES.drainSeconds;
    expect(stand.flame).toBeCloseTo(left, 5);
    slayAll(world);
    expect(stand.flame).toBeCloseTo(left, 5);
  });

  test('is drained once by each down', () => {
    const { world, stand } = begun('stone', { edit: noWave, players: 2 });
    knockDown(world, 2);
    wait(world, 3);
    expect(stand.flame).toBeCloseTo(1 - RULES.downDrain / (1 + balance.spawning.standCrewGrowth), 5);
  });

  test('is dimmed by a wound to someone in the fight, and by none elsewhere', () => {
    const { world, terms, stand } = begun('stone', { edit: noWave });
    const me = Object.assign(world.crew.get(1), { safeUntilTick: 0 });
    const wound = () => hurtPlayer(world, me, { damage: 10, kind: 'gas', tick: world.tick });
    wound();
    const left = 1 - 0.1 * RULES.woundDrain * terms.drain * (1 - RULES.loneRelief);
    expect(stand.flame).toBeCloseTo(left, 5);
    standAt(world, 1, SPAWN_TILE);
    wound();
    expect(stand.flame).toBeCloseTo(left, 5);
  });

  test('is fed by cutting a fallen heap loose, and more rock falls once all are gone', () => {
    const { world, stand } = begun('stone', { edit: noWave });
    expect(stand.heaps).toHaveLength(RULES.heaps);
    stand.flame = 0.2;
    for (const heap of stand.heaps) cutHeap(world, heap);
    expect(stand.flame).toBeCloseTo(0.2 + RULES.heaps * RULES.heapFeed, 5);
    expect(stand.heaps).toEqual([]);
    runUntil(world, () => stand.heaps.length > 0, RULES.rockfallSeconds + 2);
    expect(violations(world)).toEqual([]);
  });

  test('burns an enemy near it only while it is bright', () => {
    const { world, tile, stand } = begun('stone', { edit: noWave });
    const enemy = dummy(world, tile - 2);
    wait(world, 2);
    const { hp } = enemy;
    expect(hp).toBeLessThan(enemy.kind.hp);
    stand.flame = RULES.brightFlame - 0.01;
    wait(world, 2);
    expect(enemy.hp).toBe(hp);
  });

  test.each([
    [RULES.threeStars, 3],
    [RULES.twoStars, 2],
    [0.01, 1],
  ])('at %f earns %i stars', (flame, stars) => {
    const { world, hub, stand } = begun('stone', { edit: noWave });
    stand.flame = flame;
    winStand(world, hub);
    expect(starsOf(world)).toMatchObject([{ hub, stars }]);
  });
});

test('a cavern with no room on its floor for a heap still has one to cut, in its wall', () => {
  const { world, hub, tile, kindle } = atLantern('stone', { edit: noWave });
  give(world, 1, { ember_pick: 1 });
  setTorches(
    world,
    ...offsetsWithin(13)
      .filter((step) => step % 2 === 0)
      .map((step) => tile + step),
  );
  kindle();
  const stand = Object.assign(world.stands.get(hub), { flame: 0.5 });
  runUntil(world, () => stand.heaps.length > 0);
  cutHeap(world, stand.heaps[0]);
  expect(stand.flame).toBeCloseTo(0.5 + RULES.heapFeed, 5);
});

test('rock falls again before each surge', () => {
  const { world, stand } = begun('granite');
  cutHeap(world, stand.heaps[0]);
  runUntil(world, () => slayAll(world) || stand.surge === 2, 120);
  expect(stand.heaps).toHaveLength(RULES.heaps);
});

test('a lost stand is begun again for nothing, with no wick and a smaller wave, and earns one star', () => {
  const { world, hub, terms, stand, kindle } = begun('stone');
  stand.flame = 0;
  expect(wait(world, 0.5)).toContainEqual({ type: 'standLost', hub });
  for (const torch of [...world.fixtures.keys()]) dismantle(world, torch, world.ledger.spent);
  expect(stashOf(world)).toEqual({});
  expect(kindle()).toContainEqual({ type: 'standBegun', hub });
  winStand(world, hub);
  expect(world.deeds.kills).toBe(Math.round(terms.waveSize * RULES.retryShare));
  expect(standRecordOf(world, hub)).toMatchObject({ stars: 1, losses: 1 });
});

test('a friend who idles in the cavern makes the wave no larger', () => {
  const { world, hub, terms, kindle } = atLantern('stone', { players: 2 });
  wait(world, 61);
  kindle();
  winStand(world, hub);
  expect(world.deeds.kills).toBe(terms.waveSize);
});

describe('a later lantern of a band', () => {
  function kindledAs(scene) {
    const { world, hub: first } = begun('granite');
    const { hubs } = world.terrain.generator.level;
    winStand(world, first);
    const hub = hubs.findIndex(
      ({ band }, each) => band === hubs[first].band && each !== first && sceneOf(world, each) === scene,
    );
    stage(world, { type: 'wick', hub }, { type: 'give', items: { coal: 50 } });
    standAt(world, 1, hubs[hub].tile + 1);
    act(world, 1, { type: 'kindle', hub });
    wait(world, 0.5);
    return { world, hub };
  }

  test('is lit by clearing a small nest, and gives neither a star nor a draft', () => {
    const { world, hub } = kindledAs('nest');
    const { kills } = world.deeds;
    winStand(world, hub);
    expect(world.deeds.kills - kills).toBeLessThan(kills / 3);
    expect(starsOf(world).map((record) => record.hub)).not.toContain(hub);
    expect(draftsWaiting(world, world.crew.get(1))).not.toContain(hub);
  });

  test('or by cutting the rock that falls, with no enemy', () => {
    const { world, hub } = kindledAs('rockfall');
    wait(world, 20);
    expect({ lantern: world.lanterns[hub], enemies: world.enemies.size }).toEqual({
      lantern: Lantern.kindling,
      enemies: 0,
    });
    for (let heaps = 0; heaps < 3; heaps++) {
      cutHeap(world, world.stands.get(hub).heaps[0]);
      wait(world, 2);
    }
    expect(world.lanterns[hub]).toBe(Lantern.lit);
  });

  test("cannot be kindled while the band's stand is under way", () => {
    const { world, hub } = begun('granite');
    stage(world, { type: 'hub', hub: hub + 1, lit: false });
    standAt(world, 1, world.terrain.generator.level.hubs[hub + 1].tile);
    expect(refusalOf(world, 1, { type: 'kindle', hub: hub + 1 })).toBe('stand-under-way');
  });
});

describe('every stand can end', () => {
  const litBraziers = (world, stand) => wait(world, 0.5) && stand.braziers.filter(({ isLit }) => isLit).length;
  const torchesRound = (tile) => [3, 7].flatMap((radius) => ringAround(tile, radius));

  test("a collapse that takes the Heart's wick leaves all three braziers to be lit", () => {
    const { world, tile, stand } = begun('heart', { edit: noWave });
    for (const enemy of world.enemies.values()) enemy.until = 1e9;
    run(world, [{ type: 'newGeneration' }]);
    setTorches(world, ...torchesRound(tile));
    expect(litBraziers(world, stand)).toBe(3);
    expect(violations(world)).toEqual([]);
  });

  test('a wick that only just reaches the Heart lights all three braziers', () => {
    const { world, hub, tile, kindle, unlockHeart } = atLantern('heart', { edit: noWave });
    unlockHeart();
    // Far less than the way to a brazier is left, as after a winding road.
    const reach = flameReachOf(world);
    const spare = world.wick.stepsLeftAt(tile) - 2;
    const stepsFrom = reach.stepsFrom.bind(reach);
    reach.stepsFrom = (haven) => stepsFrom(haven) - spare;
    world.wick.forget();
    runToEnd(world.wick.rebuild());
    expect(world.wick.stepsLeftAt(tile)).toBe(2);
    kindle();
    setTorches(world, ...torchesRound(tile));
    expect(litBraziers(world, world.stands.get(hub))).toBe(3);
  });

  test('the torches that a kindled lantern alone fed go cold when it goes out', () => {
    const { world, tile, stand } = begun('heart', { edit: noWave });
    for (const torch of [...world.fixtures.keys()]) dismantle(world, torch, world.ledger.spent);
    setTorches(world, tile + 2);
    expect(isBurning(world.fixtures.get(tile + 2))).toBe(true);
    stand.flame = 0;
    wait(world, 0.5);
    expect(isBurning(world.fixtures.get(tile + 2))).toBe(false);
  });

  test('a delver of a stand never follows a friend who is elsewhere', () => {
    const { world, hub, tile } = begun('stone', { edit: noWave, players: 2 });
    standAt(world, 2, SPAWN_TILE);
    const start = tileAtColumn(0, 12);
    const delver = addEnemy(world, world.catalog.enemies.get('delver'), start, { stand: hub, isBuried: true });
    world.stands.get(hub).ticks = -1e6;
    runUntil(world, () => stepsBetween(delver.to, tile) < 6, 90);
  });

  test('whoever rings the Borer holds the stand, however far out it hides', () => {
    const { world, hub, tile, stand } = begun('slate', { edit: noWave });
    const [borer] = world.enemies.values();
    const lair = tile + 24 * NEIGHBOURS[0];
    Object.assign(borer, { from: lair, to: lair, lair, until: 1e9 });
    stage(world, { type: 'cave', tile: lair + 2, radius: 0 }, { type: 'teleport', player: 1, tile: lair + 2 });
    expect(distanceToTile(world.terrain.generator.level.hubs[hub], lair)).toBeGreaterThan(20 * TILE_SIZE);
    wait(world, 1);
    expect(stand.stalled).not.toBe('empty');
  });

  test('regrowth leaves a snuffed wick whole, so that it burns again once it is relit', () => {
    const edit = (data) => {
      data.balance.twists.regrowthChance = 1;
      for (const band of data.layers) band.twist = { kind: 'regrowth' };
    };
    const world = plainWorld({ edit });
    const at = (row, column = 1000) => tileAtColumn(column, row);
    for (let row = 0; row <= 44; row++) openTiles(world, at(row), at(row, 1001));
    const torches = [4, 10, 16, 22, 28, 34, 40].map((row) => at(row));
    setTorches(world, ...torches);
    snuffTorch(world, torches[1]);
    world.crew.get(1).laysWick = false;
    for (const row of [20, 30, 40]) {
      standAt(world, 1, at(row));
      wait(world, 10);
    }
    standAt(world, 1, torches[1]);
    wait(world, 1);
    expect(torches.filter((tile) => !isBurning(world.fixtures.get(tile)))).toEqual([]);
  });

  test.each([
    ['left', 'stone', 95, (world) => standAt(world, 1, SPAWN_TILE)],
    ['pick', 'slate', 1, (world) => Object.assign(world.crew.get(1), { picks: new Map(), tool: '' })],
    ['stuck', 'basalt', 155, (world) => world.enemies.forEach((enemy) => void Object.assign(enemy, { until: 1e9 }))],
  ])('one that cannot be won is called off as "%s", at no cost', (calledOff, band, seconds, upset) => {
    const { world, hub } = begun(band, { edit: noWave });
    upset(world);
    expect(wait(world, seconds)).toContainEqual({ type: 'standCalledOff', hub });
    expect(standRecordOf(world, hub)).toEqual({ hub, stars: 0, losses: 0, calledOff });
    expect(kindlingCost(world, hub)).toEqual({});
  });

  test("the simulator's check passes a stand that ends, and names one that cannot", () => {
    expect(checkStandsEnd(begun('clay').world)).toEqual([]);
    const edit = (data) => {
      noWave(data);
      data.lanterns.byDepth[0].standSeconds = 3600;
    };
    expect(checkStandsEnd(begun('clay', { edit }).world)).toEqual([expect.stringContaining('neither won nor lost')]);
  });
});
