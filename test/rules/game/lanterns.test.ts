import { expect, test } from 'vitest';
import { removeEnemy } from '../../../server/features/enemies/enemies.ts';
import { burningTorchesAround } from '../../../server/features/torches/torches.ts';
import { buildWall } from '../../../server/features/walls/walls.ts';
import { dismantle, isVacant, setFixture } from '../../../server/world/fixtures.ts';
import { mint, moveItems } from '../../../server/world/items.ts';
import { raiseRock } from '../../../server/world/terrain/raise-rock.ts';
import { crewRecord } from '../../../server/world/views.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { distanceToTile, headingOf } from '../../../shared/hex/plane.ts';
import { centreX, centreY, offsetsWithin, stepsBetween, tileAtColumn } from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import { SPAWN_TILE } from '../../../shared/worldgen/camp.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { byId } from '../../support/mods.ts';
import {
  atLantern,
  balance,
  comeOnline,
  plainWorld,
  reloaded,
  ringAround,
  runUntil,
  setTorches,
  slayAll,
  stashOf,
  winStand,
} from '../../support/rules.ts';
import {
  bagOf,
  content,
  digAt,
  give,
  inputOf,
  refusalOf,
  stage,
  standAt,
  violations,
  wait,
} from '../../support/world.ts';

const shelter = (world) => {
  for (const player of world.crew.values()) player.safeUntilTick = 1e9;
};

/** Walls with no cost, on each free tile of these. */
function wallUp(world, tiles) {
  for (const tile of tiles.filter((each) => world.connected.has(each) && isVacant(world, each))) {
    mint(world, world.ledger.placed, { wall: 1 });
    setFixture(
      world,
      tile,
      buildWall(world, 'wall', { use: byId(content.items, 'wall').use, builder: world.crew.get(1) }),
    );
  }
}

const endOfStand = (world, hub, commands) =>
  runUntil(world, () => world.lanterns[hub] !== Lantern.kindling, 600, commands);

test('kindling takes a flame beside the lantern', () => {
  const { world, hub, tile } = atLantern('clay');
  for (const torch of [...world.fixtures.keys()]) dismantle(world, torch, world.stash);
  expect(refusalOf(world, 1, { type: 'kindle', hub })).toBe('no-flame');
  expect(world.ledger.spent.size).toBe(0);
  standAt(world, 1, tile + 5);
  expect(refusalOf(world, 1, { type: 'kindle', hub })).toBe('out-of-reach');
});

test('where the wick has come near, kindling sets the last torch, and costs its fuel and no more', () => {
  const { world, hub, tile, terms, kindle } = atLantern('clay');
  const [last] = burningTorchesAround(world, tile, 2);
  const further = ringAround(tile, 4).find((each) => world.connected.has(each) && world.wick.wouldBurn(each));
  setTorches(world, further);
  dismantle(world, last, world.ledger.spent);
  moveItems(world, world.stash, world.ledger.spent, 'coal', 1);
  expect(kindle()).toEqual([{ type: 'refused', reason: 'missing', items: { coal: 1 }, to: 1 }]);
  expect(world.stash.get('coal')).toBe(terms.fuel.coal - 1);
  give(world, undefined, { coal: 1 });
  expect(kindle()).toEqual([{ type: 'standBegun', hub }]);
  expect(burningTorchesAround(world, tile, 2)).toHaveLength(1);
  expect(violations(world)).toEqual([]);
});

test('no lantern takes a toll in ore but coal', () => {
  const { byDepth, heart } = content.lanterns;
  expect(new Set([...byDepth, heart].flatMap(({ fuel }) => Object.keys(fuel)))).toEqual(new Set(['coal']));
});

test('a stand advances only with a player in the hub, and then lights it and pays', () => {
  const { world, hub, tile, terms, kindle } = atLantern('clay', { difficulty: 'peaceful' });
  kindle();
  wait(world, 10);
  standAt(world, 1, SPAWN_TILE);
  wait(world, 60);
  expect(world.stands.get(hub)).toMatchObject({
    progress: expect.closeTo(10 / terms.standSeconds, 1),
    stalled: 'empty',
  });
  standAt(world, 1, tile);
  expect(wait(world, terms.standSeconds - 9)).toContainEqual({ type: 'lanternLit', hub });
  expect({ ...stashOf(world), ...bagOf(world, 1) }).toEqual(terms.reward);
  expect(havenAt(world, world.crew.get(1))).toBe(hub);
});

test.each([1, 3])('a stand of %i is won only when its whole wave has come and died', (players) => {
  const { world, hub, terms, kindle } = atLantern('stone', { players });
  kindle();
  winStand(world, hub);
  expect(world.deeds.kills).toBe(Math.round(terms.waveSize * (1 + balance.spawning.standCrewGrowth * (players - 1))));
});

/** For each surge: the most of its enemies that were under way at once, and how many died in it. */
function surgesOf(world, hub, eachSecond = () => {}) {
  const surges = [];
  for (let second = 0; world.stands.has(hub) && second < 3000; second++) {
    const { surge, stalled } = world.stands.get(hub);
    const underWay = world.enemies.size + world.status.packs.reduce((sum, { size }) => sum + size, 0);
    surges[surge - 1] ??= { crowd: 0, slain: 0, breatherSeconds: 0 };
    const seen = surges[surge - 1];
    seen.crowd = Math.max(seen.crowd, underWay);
    seen.breatherSeconds += Number(stalled === 'breather' && underWay === 0);
    const { kills } = world.deeds;
    if (second % 4 === 0) slayAll(world);
    seen.slain += world.deeds.kills - kills;
    eachSecond();
    wait(world, 1);
  }
  return surges;
}

test('a wave comes in surges, each larger and thicker than the last, with a breather between', () => {
  const { world, hub, terms, kindle } = atLantern('granite');
  shelter(world);
  kindle();
  const [first, second, last, ...more] = surgesOf(world, hub);
  const { standSmother, standClimax, standBreatherSeconds } = balance.spawning;
  expect(more).toEqual([]);
  expect(first.slain + second.slain + last.slain).toBe(terms.waveSize);
  expect(first.slain).toBeLessThan(second.slain);
  expect(second.slain).toBeLessThan(last.slain);
  expect(first.crowd).toBeLessThanOrEqual(2 * standSmother);
  expect(last.crowd).toBeGreaterThan(2 * standSmother);
  expect(last.crowd).toBeLessThanOrEqual(Math.ceil(2 * standSmother * standClimax));
  expect([first, second, last].map(({ breatherSeconds }) => breatherSeconds)).toEqual([
    0,
    standBreatherSeconds,
    standBreatherSeconds,
  ]);
});

test('a crew at half health is sent a few enemies at a time, and still the whole wave', () => {
  const { world, hub, terms, kindle } = atLantern('granite');
  const wound = () => stage(world, { type: 'health', player: 1, hp: 30 });
  shelter(world);
  wound();
  kindle();
  const surges = surgesOf(world, hub, wound);
  const { standSmother, standClimax, standMercy } = balance.spawning;
  expect(Math.max(...surges.map(({ crowd }) => crowd))).toBeLessThanOrEqual(
    Math.ceil(2 * standSmother * standClimax * standMercy),
  );
  expect(world.deeds.kills).toBe(terms.waveSize);
});

test("with a mod's standFeeding, each death of its wave feeds the lantern", () => {
  const edit = ({ balance }) => Object.assign(balance.spawning, { standFeeding: 1 });
  const { world, hub, terms, kindle } = atLantern('clay', { edit });
  kindle();
  runUntil(world, () => world.enemies.size > 0);
  const stand = Object.assign(world.stands.get(hub), { flame: 0.2 });
  slayAll(world);
  expect(stand.flame).toBeCloseTo(0.2 + world.deeds.kills / terms.waveSize);
});

test('a guardian keeps to those in its cavern, though one who strays is nearer', () => {
  const { world, hub, tile, kindle } = atLantern('basalt', { players: 2 });
  shelter(world);
  kindle();
  const guardian = () => [...world.enemies.values()].find(({ kind }) => kind.id === 'moth');
  runUntil(world, guardian);
  const lair = tile + 40;
  stage(world, { type: 'cave', tile: lair, radius: 2 }, { type: 'teleport', player: 2, tile: lair });
  Object.assign(guardian(), { from: lair - 8, to: lair - 8 });
  runUntil(world, () => {
    slayAll(world, ({ kind }) => kind.id === 'moth');
    return stepsBetween(guardian().to, tile) < 8;
  });
  expect(world.stands.has(hub)).toBe(true);
});

test('its enemies go for the lantern, and when that goes out the stand is lost and can be begun again', () => {
  const { world, hub, tile, terms, kindle } = atLantern('clay');
  shelter(world);
  kindle();
  standAt(
    world,
    1,
    ringAround(tile, 7).find((each) => world.connected.has(each)),
  );
  expect(endOfStand(world, hub)).toContainEqual({ type: 'standLost', hub });
  expect({ enemies: world.enemies.size, packs: world.status.packs }).toEqual({ enemies: 0, packs: [] });
  standAt(world, 1, tile);
  give(world, undefined, terms.fuel);
  expect(kindle()).toContainEqual({ type: 'standBegun', hub });
});

test('an enemy that a fill takes away is sent again', () => {
  const { world, hub, terms, kindle } = atLantern('clay');
  kindle();
  runUntil(world, () => world.enemies.size > 0);
  for (const enemy of world.enemies.values()) removeEnemy(world, enemy);
  winStand(world, hub);
  expect(world.deeds.kills).toBe(terms.waveSize);
});

test('no stand is won by hiding behind walls, even ones that never fall', () => {
  const edit = ({ enemies }) => enemies.map((enemy) => Object.assign(enemy, { wallDamage: 0 }));
  const { world, hub, tile, terms, kindle } = atLantern('stone', { edit });
  standAt(world, 1, tile);
  kindle();
  for (const near of ringAround(tile, 1)) dismantle(world, near, world.stash);
  wallUp(world, ringAround(tile, 1));
  wait(world, 2 * terms.standSeconds);
  expect(world.lanterns[hub]).not.toBe(Lantern.lit);
});

test('whoever stands in a wall, repairs it and slings, loses the Heart', () => {
  const { world, hub, tile, kindle, unlockHeart } = atLantern('heart');
  const me = world.crew.get(1);
  const post = ringAround(tile, 1).find((each) => isVacant(world, each));
  unlockHeart();
  standAt(world, 1, post);
  wallUp(world, [post]);
  give(world, 1, { star_sling: 1, stone: 10_000 });
  kindle();
  const events = endOfStand(world, hub, () => {
    const [nearest] = [...world.enemiesByTile.keys()].sort((a, b) => distanceToTile(me, a) - distanceToTile(me, b));
    const facing = nearest === undefined ? 0 : headingOf(centreX(nearest) - me.x, centreY(nearest) - me.y);
    return [
      inputOf(1, { use: Use.shoot, facing }),
      { type: 'action', player: 1, action: { type: 'repairWall', tile: post } },
    ];
  });
  expect(events).toContainEqual({ type: 'standLost', hub });
  expect(world.deeds.downs).toBeGreaterThan(0);
});

test.each(['walls', 'rock'])(
  'whoever shuts the Heart in with %s and stands still meets its Warden, and loses',
  (means) => {
    const { world, hub, tile, kindle, unlockHeart } = atLantern('heart', { difficulty: 'hard', caveIns: false });
    unlockHeart();
    const events = kindle();
    const around = offsetsWithin(17)
      .slice(offsetsWithin(6).length)
      .map((offset) => tile + offset);
    if (means === 'walls') wallUp(world, around);
    else for (const each of around.toReversed()) raiseRock(world, each);
    events.push(...endOfStand(world, hub));
    expect(events).toContainEqual({ type: 'guardianCame', kind: 'warden' });
    expect(events).toContainEqual({ type: 'standLost', hub });
  },
);

test('the Heart takes a lit lantern in each other band and its guardian slain, and wins the world, which goes on', () => {
  const { world, hub, terms, kindle, unlockHeart } = atLantern('heart');
  const { level } = world.terrain.generator;
  const lit = [...world.lanterns];
  for (const [index, { band }] of level.hubs.entries())
    if (band === level.hubs[0].band) world.lanterns[index] = Lantern.dark;
  expect(kindle()).toMatchObject([{ reason: 'heart-locked', bands: expect.arrayContaining([level.hubs[0].band]) }]);
  world.lanterns.set(lit);
  unlockHeart();
  shelter(world);
  kindle();
  for (let second = 0; second < terms.standSeconds + 10; second++) {
    slayAll(world, ({ kind }) => kind.id === terms.guardian);
    wait(world, 1);
  }
  expect(world.stands.get(hub).stalled).toBe('smothered');
  expect(winStand(world, hub)).toContainEqual({ type: 'won' });
  wait(world, 1);
  expect(world.tick - world.status.wonAtTick).toBe(TICKS_PER_SECOND);
});

test('the record of a win stays as it stood, whatever is dug and whoever joins', () => {
  const world = plainWorld();
  const { heart } = world.terrain.generator.level;
  digAt(world, 1, tileAtColumn(-1, 0));
  stage(world, { type: 'hub', hub: heart, lit: true });
  const record = structuredClone(crewRecord(world));
  expect(record).toMatchObject({ tilesDug: 1, ticks: world.tick, players: [{ name: 'Digger 1' }] });
  expect(world.litAtTick.get(heart)).toBe(world.tick);
  digAt(world, 1, tileAtColumn(0, 0));
  comeOnline(world, 2);
  expect(world.deeds.tilesDug).toBe(2);
  expect(crewRecord(reloaded(world))).toEqual(record);
});
