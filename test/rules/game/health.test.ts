import { expect, test } from 'vitest';
import { heal, hurtPlayer } from '../../../server/features/health/health.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { Use } from '../../../shared/protocol/input.ts';
import { byId } from '../../support/mods.ts';
import { balance, dummy, FULL, hpOf, knockDown, plainWorld, withEnemy } from '../../support/rules.ts';
import { arena, bagOf, content, give, inputOf, refusalOf, run, wait } from '../../support/world.ts';

const { mealSeconds, mealWaitSeconds, graceSeconds } = balance.player;

function hungry(hp) {
  const world = plainWorld({ edit: withEnemy() });
  const centre = arena(world, 2);
  give(world, 1, { mushroom: 3 });
  world.crew.get(1).hp = hp;
  return { world, centre, eat: () => refusalOf(world, 1, { type: 'eat', item: 'mushroom' }) };
}

test.each([
  { hp: 10, healed: 30 },
  { hp: FULL - 5, healed: FULL },
  { hp: 2 * FULL, healed: 2 * FULL },
])('healing by 20 takes $hp health to $healed', ({ hp, healed }) => {
  const { world } = hungry(hp);
  heal(world, world.crew.get(1), 20);
  expect(hpOf(world)).toBe(healed);
});

test('a meal heals as it ends, and the next must wait', () => {
  const { world, eat } = hungry(1);
  eat();
  wait(world, mealSeconds - 0.05);
  expect(hpOf(world)).toBe(1);
  run(world);
  expect(hpOf(world)).toBe(1 + byId(content.items, 'mushroom').use.heals);
  expect(eat()).toBe('not-hungry');
  wait(world, mealWaitSeconds);
  expect(eat()).toBeUndefined();
});

test('food heals up to full health, and is not wasted at it', () => {
  const { world, eat } = hungry(FULL - 1);
  eat();
  wait(world, mealSeconds + mealWaitSeconds);
  expect(hpOf(world)).toBe(FULL);
  expect(eat()).toBe('not-needed');
  expect(bagOf(world, 1)).toEqual({ mushroom: 2 });
});

test('whoever eats cannot strike', () => {
  const { world, centre, eat } = hungry(1);
  const enemy = dummy(world, centre + 1);
  const strike = () => [inputOf(1, { use: Use.swing, facing: 0 })];
  eat();
  run(world, strike, ticksIn(mealSeconds) - 1);
  expect(enemy.hp).toBe(1000);
  run(world, strike);
  expect(enemy.hp).toBeLessThan(1000);
});

test('a meal does not raise a player who was put down over it', () => {
  const { world, eat } = hungry(1);
  eat();
  knockDown(world, 1);
  wait(world, mealSeconds);
  expect(hpOf(world)).toBe(0);
});

test.each([
  { first: 'blow', shields: true },
  { first: 'gas', shields: false },
])('whether a $first shields from the blow after it: $shields', ({ first, shields }) => {
  const world = plainWorld();
  const me = world.crew.get(1);
  hurtPlayer(world, me, { damage: 1, kind: first, tick: world.tick });
  hurtPlayer(world, me, { damage: 34, kind: 'blow', tick: world.tick });
  expect(me.hp).toBe(FULL - (shields ? 1 : 35));
  expect(me.safeUntilTick).toBe(world.tick + ticksIn(graceSeconds));
});
