import { expect, test } from 'vitest';
import { BotBody } from '../../../server/bots/bot-body.ts';
import { HABITS } from '../../../server/bots/habits.ts';
import { TICK_MS } from '../../../shared/game/time.ts';
import { Random } from '../../../shared/worldgen/random.ts';
import { isLikely } from '../../support/world.ts';

const WARNINGS = 2000;

function answersOf(style, others = 0) {
  const bot = new BotBody(HABITS[style], new Random(1));
  const all = Array.from({ length: WARNINGS }, () => bot.ticksToNotice(others) * TICK_MS);
  const noticed = all.filter(Number.isFinite).sort((a, b) => a - b);
  return {
    least: noticed[0],
    median: noticed[noticed.length >> 1],
    most: noticed.at(-1),
    overlooked: WARNINGS - noticed.length,
  };
}

test('a careful bot answers every warning in 300 ms', () => {
  expect(answersOf('careful')).toEqual({ least: 300, median: 300, most: 300, overlooked: 0 });
});

test('a person answers in 450 ms at the median, from 300 to 800', () => {
  expect(answersOf('person')).toMatchObject({ least: 300, median: 450, most: 800 });
});

test.each([
  [0, 0.1],
  [4, 0.2],
])('beside %i other warnings, a person overlooks a share of %f', (others, share) => {
  expect(isLikely(answersOf('person', others).overlooked, WARNINGS, share)).toBe(true);
});
