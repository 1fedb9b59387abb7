import { expect, test } from 'vitest';
import { CAMP_HAVEN, havenAt } from '../../../shared/features/travel/havens.ts';
import { balance, plainWorld, slayAll, summon, withEnemy } from '../../support/rules.ts';
import { act, arena, refusalOf, stage, wait } from '../../support/world.ts';

test('from a haven a player travels to any other, and to the one nearest the Dig Front', () => {
  const world = plainWorld();
  stage(world, ...[0, 6].map((hub) => ({ type: 'hub', hub, lit: true })), { type: 'hub', hub: 7, lit: false });
  for (const [to, haven] of [
    [0, 0],
    ['digFront', 6],
    ['camp', CAMP_HAVEN],
  ]) {
    act(world, 1, { type: 'travel', to });
    expect(havenAt(world, world.crew.get(1)), `to ${to}`).toBe(haven);
  }
  expect(refusalOf(world, 1, { type: 'travel', to: 7 })).toBe('not-lit');
  arena(world, 2);
  expect(refusalOf(world, 1, { type: 'travel', to: 'camp' })).toBe('not-at-haven');
});

test('from anywhere else there is a slow recall, which a hit interrupts', () => {
  const world = plainWorld({ edit: withEnemy() });
  const me = world.crew.get(1);
  summon(world, 'trial', arena(world, 3) + 1);
  act(world, 1, { type: 'recall' });
  expect(wait(world, 2)).toContainEqual({ type: 'recallInterrupted', to: 1 });
  slayAll(world);
  act(world, 1, { type: 'recall' });
  wait(world, balance.player.recallSeconds - 0.5);
  expect(havenAt(world, me)).toBeUndefined();
  wait(world, 0.5);
  expect(havenAt(world, me)).toBe(CAMP_HAVEN);
});
