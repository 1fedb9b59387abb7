import { expect, test } from 'vitest';
import { hardness } from '../../../shared/features/digging/dig-rules.ts';
import { isLit } from '../../../shared/features/wick/light.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { NEIGHBOURS, offsetsWithin, stepsBetween, tileAtColumn } from '../../../shared/hex/tile.ts';
import { RIM } from '../../../shared/worldgen/generator.ts';
import { byId } from '../../support/mods.ts';
import {
  balance,
  cutAt,
  dummy,
  FULL,
  hpOf,
  plainWorld,
  ringAround,
  ringed,
  rockOf,
  runUntil,
  setRock,
  setTorches,
  shaft,
  withEnemy,
} from '../../support/rules.ts';
import { arena, content, digAt, give, run, stage, standAt, violations, wait } from '../../support/world.ts';

/** A world whose upper bands all have this twist, so that it lies within daylight's reach. */
function twisted(twist, options) {
  return plainWorld({
    ...options,
    edit(data) {
      for (const band of data.layers.slice(0, 4)) band.twist = twist;
      data.balance.wick.mendPerSecond = 0;
      withEnemy()(data);
    },
  });
}

const lineFrom = (start, step, tiles) => Array.from({ length: tiles }, (_, at) => start + (at + 1) * step);

test('six bands each have a twist of their own', () => {
  expect(Object.fromEntries(content.layers.flatMap(({ id, twist }) => (twist ? [[id, twist.kind]] : [])))).toEqual({
    clay: 'lesson',
    stone: 'ribs',
    slate: 'grain',
    granite: 'fissures',
    basalt: 'seams',
    obsidian: 'regrowth',
  });
});

test('no pick breaks a rib, and one holds up the piece that it is in', () => {
  const world = twisted({ kind: 'ribs' });
  const rib = lineFrom(tileAtColumn(1000, 100), 1, 200).find((tile) => world.terrain.indexAt(tile) === RIM);
  const { neck } = ringed(world, rib, 1);
  setRock(world, 'stone', neck);
  digAt(world, 1, neck);
  expect(hardness(world, statsOf(world.catalog, world.crew.get(1)), rib)).toEqual({ ok: false, reason: 'unbreakable' });
  expect(world.terrain.isOpen(neck)).toBe(true);
  expect(world.pieces.size).toBe(0);
});

test.each([
  { way: 'along', turn: 0, opened: 3 },
  { way: 'back along', turn: 3, opened: 3 },
  { way: 'across', turn: 1, opened: 1 },
])('a blow $way the grain opens $opened tiles, for the wear of one', ({ turn, opened }) => {
  const world = twisted({ kind: 'grain', runTiles: 2 });
  const centre = arena(world, 1, 108);
  const step = NEIGHBOURS[(world.terrain.generator.grainAt(centre) + turn) % 6];
  const line = lineFrom(centre + step, step, 4);
  give(world, 1, { stone_pick: 1 });
  digAt(world, 1, line[0]);
  expect(line.filter((tile) => world.terrain.isOpen(tile))).toEqual(line.slice(0, opened));
  expect(world.crew.get(1).picks.get('stone_pick')).toBe(byId(content.tools, 'stone_pick').durability - 1);
  expect(violations(world)).toEqual([]);
});

test('a fissure crumbles whole at a blow, and so can be most of a ring', () => {
  const world = plainWorld();
  const centre = tileAtColumn(1000, 100);
  const [top, first, ...rest] = ringAround(centre, 2);
  stage(world, { type: 'cave', tile: top, radius: 0 });
  standAt(world, 1, top);
  setRock(world, 'fissure', first, ...rest);
  give(world, 1, { stone_pick: 1 });
  digAt(world, 1, first);
  expect(rest.filter((tile) => !world.terrain.isOpen(tile))).toEqual([]);
  expect(world.terrain.loose.size).toBe(7);
});

/** A seam of five tiles that runs east from a shaft, with the player three steps above its mouth. */
function bySeam() {
  const world = twisted({ kind: 'seams', material: 'seam' });
  const at = shaft(world, 20);
  const near = offsetsWithin(12).map((offset) => at(10) + offset);
  setRock(world, 'dirt', ...near.filter((tile) => world.terrain.materialAt(tile)?.kind === 'seam'));
  const seam = lineFrom(at(10), 1, 5);
  setRock(world, 'seam', ...seam);
  standAt(world, 1, at(7));
  return { world, at, seam };
}

test('a bare seam lies still by a cold torch', () => {
  const { world, at } = bySeam();
  setTorches(world, at(10));
  wait(world, 1);
  expect(world.fuses.size).toBe(0);
});

test('a seam catches from a burning torch, is signalled whole, and bursts in a chain on whoever is beside it', () => {
  const { world, at, seam } = bySeam();
  const { seamFuseSeconds, seamDamage, seamEnemyDamage } = balance.twists;
  const enemy = dummy(world, at(11));
  setTorches(world, at(5), at(10));
  runUntil(world, () => world.fuses.size > 0);
  expect([...world.fuses.values()].map(({ tile }) => tile)).toEqual(seam);
  standAt(world, 1, at(10));
  wait(world, seamFuseSeconds - 0.05);
  expect(hpOf(world)).toBe(FULL);
  run(world);
  expect(seam.filter((tile) => world.terrain.isOpen(tile))).toEqual(seam.slice(0, 1));
  expect({ player: FULL - hpOf(world), enemy: 1000 - enemy.hp }).toEqual({
    player: seamDamage,
    enemy: seamEnemyDamage,
  });
  wait(world, 1);
  expect(seam.filter((tile) => world.terrain.isOpen(tile))).toEqual(seam);
  expect(violations(world)).toEqual([]);
});

test('unlit tunnel grows shut as plain rock, and what is lit, stood on or the way home stays', () => {
  const world = twisted({ kind: 'regrowth' });
  const centre = arena(world, 6, 20);
  setTorches(world, tileAtColumn(1000, 5), tileAtColumn(1000, 11));
  const before = rockOf(world);
  const lit = before.filter((tile) => isLit(world, tile));
  wait(world, 60);
  const grown = before.filter((tile) => !world.terrain.isOpen(tile));
  expect(grown.length).toBeGreaterThan(30);
  expect(grown.filter((tile) => lit.includes(tile) || stepsBetween(tile, centre) < 3)).toEqual([]);
  expect(grown.filter((tile) => world.terrain.materialAt(tile).kind !== 'rock')).toEqual([]);
  expect(violations(world)).toEqual([]);
});

test("one dig at its neck drops a cavern's pillar on the enemy beside it", () => {
  const world = plainWorld({ edit: withEnemy() });
  const { generator } = world.terrain;
  const hub = generator.level.heart;
  stage(world, { type: 'hub', hub, lit: false }, { type: 'give', player: 1, items: { ember_pick: 1 } });
  const { tile } = generator.level.hubs[hub];
  const isKnob = (each) => ringAround(each, 1).every((next) => generator.isPillar(next));
  const middle = offsetsWithin(16)
    .map((offset) => tile + offset)
    .find(isKnob);
  const neck = ringAround(middle, 2).find((each) => generator.isPillar(each));
  const enemy = dummy(world, 2 * middle - neck);
  standAt(
    world,
    1,
    ringAround(neck, 1).find((each) => world.terrain.isOpen(each)),
  );
  cutAt(world, neck);
  expect(world.terrain.isOpen(middle)).toBe(true);
  expect(enemy.hp).toBeLessThan(1000);
});
