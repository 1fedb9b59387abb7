import { expect, test } from 'vitest';
import { hurtEnemy } from '../../../server/features/enemies/wounds.ts';
import { snuffTorch } from '../../../server/features/torches/torches.ts';
import { FAMILIES } from '../../../shared/features/charms/content.ts';
import { draftOnOffer, familyOf } from '../../../shared/features/charms/draft.ts';
import { PIECE_TILES_LIMIT } from '../../../shared/features/cutting/content.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { headingOf, headingX, headingY, sideToward } from '../../../shared/hex/plane.ts';
import { centreX, NEIGHBOURS, ROW_HEIGHT } from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { byId } from '../../support/mods.ts';
import {
  balance,
  buildAt,
  comeOnline,
  cutAt,
  dummy,
  eventsOf,
  FULL,
  goOffline,
  hpOf,
  plainWorld,
  ringed,
  runUntil,
  setRock,
  setTorches,
  shaft,
  stashOf,
  summon,
  withEnemy,
} from '../../support/rules.ts';
import {
  act,
  arena,
  carve,
  content,
  digAt,
  give,
  inputOf,
  newWorld,
  refusalOf,
  run,
  stage,
  standAt,
  violations,
  wait,
} from '../../support/world.ts';

/** A world in which player 1 wears a charm that adds these stats. */
function charmed(adds, { when = 'always', ...options } = {}) {
  const effects = Object.entries(adds).map(([stat, add]) => ({ stat, add, when }));
  const world = plainWorld({
    ...options,
    edit(data) {
      data.charms.push({ ...data.charms[0], id: 'trial', effects });
      byId(data.materials, 'copper').yieldWeights = undefined;
      withEnemy()(data);
    },
  });
  stage(world, { type: 'charms', player: 1, charms: ['trial'] });
  return world;
}

const lightLanterns = (world, ...hubs) => stage(world, ...hubs.map((hub) => ({ type: 'hub', hub, lit: true })));
const offerTo = (world, player) => draftOnOffer(world, world.players.get(player));
const takeFirst = (world, player) => act(world, player, { type: 'draft', charm: offerTo(world, player).charms[0].id });
const statsFor = (world) => statsOf(world.catalog, world.crew.get(1));
const HAND = balance.player.handDamage;

test.each(FAMILIES)('the family %s has four charms', (family) => {
  expect(content.charms.filter((charm) => charm.family === family)).toHaveLength(4);
});

test("each stand that is won offers each member one of three charms, mostly of its cavern's family, whenever they next play", () => {
  const world = plainWorld({ players: 2 });
  goOffline(world, 2);
  expect(offerTo(world, 1)).toBeUndefined();
  lightLanterns(world, 1);
  comeOnline(world, 2);
  for (const player of [1, 2]) {
    const { charms } = offerTo(world, player);
    expect(new Set(charms).size).toBe(balance.charms.offered);
    expect(charms.filter(({ family }) => family === familyOf(world.terrain, 1))).toHaveLength(
      balance.charms.offered - 1,
    );
    const unoffered = content.charms.find(({ id }) => !byId(charms, id));
    expect(refusalOf(world, player, { type: 'draft', charm: unoffered.id })).toBe('unknown');
    takeFirst(world, player);
    expect(world.crew.get(player).worn).toEqual([charms[0].id]);
    expect(refusalOf(world, player, { type: 'draft', charm: charms[1].id })).toBe('unknown');
  }
});

test('no charm is offered twice, and the offers end with the last one', () => {
  const world = newWorld();
  world.lanterns.fill(Lantern.lit);
  give(world, 1, { sling: 1, excavator: 1 });
  while (offerTo(world, 1) !== undefined) takeFirst(world, 1);
  expect(world.crew.get(1).charms.toSorted()).toEqual(content.charms.map(({ id }) => id).sort());
});

test('a player wears only so many, and swaps them at a haven', () => {
  const world = plainWorld({ edit: (data) => Object.assign(data.balance.charms, { worn: 2 }) });
  const me = world.crew.get(1);
  lightLanterns(world, 0, 1, 2);
  while (offerTo(world, 1) !== undefined) takeFirst(world, 1);
  const [first, second, third] = me.charms;
  expect(me.worn).toEqual([first, second]);
  expect(refusalOf(world, 1, { type: 'swapCharm', on: third, off: '' })).toBe('charms-full');
  expect(refusalOf(world, 1, { type: 'swapCharm', on: 'unowned', off: first })).toBe('unknown');
  act(world, 1, { type: 'swapCharm', on: third, off: first });
  expect(me.worn).toEqual([second, third]);
  arena(world, 1);
  expect(refusalOf(world, 1, { type: 'swapCharm', on: first, off: third })).toBe('not-at-haven');
});

test('exotic ore strengthens a charm, once, to twice its effect', () => {
  const world = charmed({ maxHp: 10 });
  const { item, count } = balance.charms.strengthening.at(-1);
  const strengthen = () => refusalOf(world, 1, { type: 'strengthen', charm: 'trial' });
  expect(strengthen()).toBe('missing');
  give(world, undefined, { [item]: 2 * count });
  strengthen();
  expect(statsFor(world).maxHp).toBe(FULL + 20);
  expect(strengthen()).toBe('not-needed');
  expect(stashOf(world)).toEqual({ [item]: count });
});

test('taking off a charm takes its health with it', () => {
  const world = charmed({ maxHp: 10 });
  wait(world, 10);
  expect(hpOf(world)).toBe(FULL + 10);
  act(world, 1, { type: 'swapCharm', on: '', off: 'trial' });
  expect(hpOf(world)).toBe(FULL);
});

test('no heap of charms lets a walker step through rock, or a cut search without end', () => {
  expect(statsFor(charmed({ tilesPerSecond: 1000, maxPieceTiles: 1000 }))).toMatchObject({
    tilesPerSecond: 6,
    maxPieceTiles: PIECE_TILES_LIMIT,
  });
});

test.each([
  { place: 'dark', row: 20, copper: 3 },
  { place: 'light', row: 2, copper: 1 },
])('a charm for the dark makes ore pay $copper in the $place', ({ row, copper }) => {
  const world = charmed({ oreYield: 2 }, { when: 'dark' });
  const tile = carve(world, '1', row)[1] + 1;
  setRock(world, 'copper', tile);
  expect(digAt(world, 1, tile).events).toMatchObject([{ items: { copper } }]);
});

test('a piercing dig breaks the plain rock behind it, and never ore', () => {
  const world = charmed({ pierceTiles: 3 });
  const start = carve(world, '1')[1];
  setRock(world, 'copper', start + 3);
  expect(digAt(world, 1, start + 1).events).toMatchObject([{ items: { clay: 2 } }]);
  expect(world.terrain.isOpen(start + 3)).toBe(false);
});

test('a charm lets a larger piece come loose', () => {
  const world = charmed({ maxPieceTiles: 127 - balance.cutting.maxPieceTiles });
  digAt(world, 1, ringed(world, undefined, 6).neck);
  expect(world.terrain.loose.size).toBe(127);
});

test('a cut throws shards along the six axes', () => {
  const world = charmed({ shardBlows: 2 });
  cutAt(world, ringed(world).neck);
  const headings = [...world.shots.values()].map(({ heading }) => sideToward(headingX(heading), headingY(heading)));
  expect(headings).toEqual([0, 1, 2, 3, 4, 5]);
});

test('a cut with ore heals the crew around its cutter', () => {
  const world = charmed({ cutHealing: 20 }, { players: 2 });
  const { neck, centre } = ringed(world);
  setRock(world, 'copper', centre);
  world.crew.get(2).hp = 10;
  cutAt(world, neck);
  expect(hpOf(world, 2)).toBe(30);
});

test('a glowing player lights a crewmate beyond the last torch', () => {
  const world = charmed({ glowTiles: 2 }, { players: 3 });
  const at = shaft(world, 20);
  for (const [player, row] of [
    [1, 5],
    [2, 7],
    [3, 8],
  ])
    standAt(world, player, at(row));
  wait(world, 1);
  expect({ near: world.crew.get(2).light, further: world.crew.get(3).light }).toEqual({ near: 'lit', further: 'lamp' });
});

test('burning torches near a wearer scorch the enemies beside them, and cold ones do not', () => {
  const world = charmed({ scorchBlows: 1 });
  const at = shaft(world, 30);
  setTorches(world, at(5), at(14));
  standAt(world, 1, at(10));
  const [burning, cold] = [6, 15].map((row) => dummy(world, at(row)));
  wait(world, 3);
  expect({ burning: 1000 - burning.hp, cold: 1000 - cold.hp }).toEqual({ burning: 3 * HAND, cold: 0 });
});

test('a sling stone relights the torch that it passes', () => {
  const world = charmed({ relightTiles: 1 });
  const torch = arena(world, 8) + 5;
  setTorches(world, torch);
  snuffTorch(world, torch);
  give(world, 1, { sling: 1, stone: 1 });
  expect(run(world, [inputOf(1, { use: Use.shoot, facing: 0 })], 20)).toEqual([{ type: 'torchRelit', tile: torch }]);
});

test('a hearth mends a crewmate in the light', () => {
  const world = charmed({ hearthHealing: 4 }, { players: 2 });
  arena(world, 1, 3);
  world.crew.get(2).hp = 10;
  wait(world, 2);
  expect(hpOf(world, 2)).toBe(10 + 2 * (4 + balance.wick.mendPerSecond));
});

test("a mason's wall carries the flame", () => {
  const world = charmed({ wallSconce: 1 });
  const at = shaft(world, 20);
  setTorches(world, at(11));
  standAt(world, 1, at(4));
  buildAt(world, 'wall', at(5));
  expect(world.fixtures.get(at(11)).burning).toBe(true);
});

test.each([
  { stat: 'wallThornBlows', blows: Math.ceil(byId(content.items, 'wall').use.hp / 30) },
  { stat: 'wallBurstBlows', blows: 1 },
])('with $stat, a wall strikes $blows times at the enemy that breaks it', ({ stat, blows }) => {
  const world = charmed({ [stat]: 1 });
  const { w, e } = carve(world, '1 w e');
  buildAt(world, 'wall', w);
  const enemy = summon(world, 'trial', e);
  runUntil(world, () => !world.fixtures.has(w), 200);
  expect(1000 - enemy.hp).toBe(blows * HAND);
});

test('the crew is told of a burst when a wall is broken, and not when it is taken up beside an enemy', () => {
  const world = charmed({ wallBurstBlows: 1 });
  const { w, e } = carve(world, '1 w e');
  buildAt(world, 'wall', w);
  summon(world, 'trial', e);
  const takenUp = act(world, 1, { type: 'remove', tile: w });
  expect(world.fixtures.has(w)).toBe(false);
  buildAt(world, 'wall', w);
  const broken = runUntil(world, () => !world.fixtures.has(w), 200);
  expect({ takenUp: eventsOf(takenUp, 'wallBurst'), broken: eventsOf(broken, 'wallBurst') }).toMatchObject({
    takenUp: [],
    broken: [{ tile: w }],
  });
});

test('an excavator near a foreman runs faster', () => {
  const world = charmed({ machineSpeed: 1 });
  const tile = carve(world, '1')[1];
  buildAt(world, 'excavator', tile);
  give(world, 1, { coal: 1 });
  act(world, 1, { type: 'fuelExcavator', tile });
  expect(world.timers.get(tile) - world.tick).toBe(ticksIn(byId(content.items, 'excavator').use.cycleSeconds / 2));
});

test('a kill refills the lamp and heals', () => {
  const world = charmed({ killLampSeconds: 10, killHealing: 3 });
  const me = world.crew.get(1);
  const enemy = dummy(world, arena(world, 2) + 1);
  wait(world, balance.wick.lampSeconds + 1);
  Object.assign(enemy, { hp: 1 });
  me.hp = 10;
  expect(me.light).toBe('dim');
  run(world, [inputOf(1, { use: Use.swing, facing: 0 })], 20);
  expect(me).toMatchObject({ light: 'lamp', hp: 13 });
});

test('the glow lasts only as long as the lamp, so it is no way to do without the wick', () => {
  const world = charmed({ glowTiles: 2 });
  arena(world, 1);
  wait(world, balance.wick.lampSeconds - 1);
  expect(world.crew.get(1).light).toBe('lit');
  wait(world, 2);
  expect(world.crew.get(1).light).toBe('dim');
});

test('a draft offers no charm for a sling, an excavator or lodes that the player lacks', () => {
  const world = plainWorld();
  world.lanterns.fill(Lantern.lit);
  while (offerTo(world, 1) !== undefined) takeFirst(world, 1);
  const neverOffered = content.charms.map(({ id }) => id).filter((id) => !world.crew.get(1).charms.includes(id));
  expect(neverOffered).toEqual(['quarry_mark', 'tinder_stone', 'foreman', 'owl_eye']);
  give(world, 1, { sling: 1 });
  expect(offerTo(world, 1).charms.map(({ id }) => id)).toEqual(['tinder_stone']);
});

/** A world in which player 1 wears so many of a family's charms, none of which does anything by itself. */
function wearing(family, count) {
  const world = plainWorld({
    edit(data) {
      for (const charm of data.charms) charm.effects = [{ stat: 'maxHp', add: 1, when: 'always' }];
      withEnemy()(data);
    },
  });
  const charms = content.charms.filter((charm) => charm.family === family).map(({ id }) => id);
  stage(world, { type: 'charms', player: 1, charms: charms.slice(0, count) });
  return world;
}

/** Each gives whether the power struck. */
const POWER_SCENES = {
  cutter(world) {
    const { centre, neck } = ringed(world);
    const nextLode = centre + 5 * NEIGHBOURS[0];
    setRock(world, 'copper', centre, nextLode);
    cutAt(world, neck);
    expect(violations(world)).toEqual([]);
    return world.terrain.isOpen(nextLode);
  },
  keeper(world) {
    const at = shaft(world, 12);
    setTorches(world, at(4), at(9));
    const enemy = dummy(world, at(11));
    standAt(world, 1, at(8));
    runUntil(
      world,
      () => world.crew.get(1).lightTile === at(9),
      2,
      () => [inputOf(1, { move: headingOf(centreX(at(9)) - centreX(at(8)), ROW_HEIGHT) })],
    );
    return enemy.hp < enemy.kind.hp;
  },
  mason(world) {
    const tile = arena(world, 4);
    const enemy = dummy(world, tile + 2);
    buildAt(world, 'wall', tile + 1);
    return enemy.hp < enemy.kind.hp;
  },
  gloamer(world) {
    const tile = arena(world, 4);
    const [victim, bystander] = [dummy(world, tile + 1), dummy(world, tile + 2)];
    hurtEnemy(world, victim, { kind: 'fire', damage: 1e4, by: world.crew.get(1) });
    return bystander.hp < bystander.kind.hp;
  },
};

test.each(FAMILIES)('three charms of the family %s give its power, and two do not', (family) => {
  const strikesWith = (count) => POWER_SCENES[family](wearing(family, count));
  expect({ two: strikesWith(2), three: strikesWith(3) }).toEqual({ two: false, three: true });
});
