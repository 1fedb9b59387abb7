import { expect, test } from 'vitest';
import { addExperience, emptyTally } from '../../../server/loadtest/figures/tally.ts';
import { ExperienceMeter, sightOf } from '../../../server/loadtest/workers/experience-meter.ts';
import { headingOf } from '../../../shared/hex/plane.ts';
import { memoryWorld, sleep } from '../../support/memory.ts';

async function watchedBot(line) {
  const world = memoryWorld();
  const bot = await world.join(line);
  const [meter, tally] = [new ExperienceMeter(), emptyTally()];
  async function feelFor(ms) {
    for (let waited = 0; waited < ms; waited += 10) {
      addExperience(tally, 0, meter.look(sightOf(bot.session)));
      await sleep(10);
    }
    return tally.experiences[0];
  }
  return { world, bot, feelFor };
}

const paces = ({ tick }, { input }) => {
  input.move = headingOf(tick % 20 < 10 ? 1 : -1, 0);
};

test('a calm room, a rest and a steady delay are no freeze', async () => {
  const { bot, feelFor } = await watchedBot({ latency: 150 });
  await feelFor(7000);
  bot.behaviour = paces;
  expect((await feelFor(2000)).freezeMs).toBeLessThan(50);
});

test('a stall is a freeze, and counts before it has ended', async () => {
  const { bot, feelFor } = await watchedBot();
  bot.behaviour = paces;
  await feelFor(1000);
  bot.line.stall(1500);
  expect((await feelFor(1000)).freezeMs).toBeGreaterThan(600);
  expect((await feelFor(2000)).freezeMs).toSatisfy((ms) => ms > 1200 && ms < 1600);
});

test('a late update is a freeze for the time that its ticks do not cover', () => {
  const meter = new ExperienceMeter();
  const updates = [
    [0, 0],
    [100, 2],
    [900, 3],
    [901, 18],
  ];
  expect(updates.map(([atMs, tick]) => meter.look({ atMs, tick }).freezeMs)).toEqual([0, 0, 750, 0]);
});

test('harm and downs are counted, and healing takes nothing off', async () => {
  const { world, bot, feelFor } = await watchedBot();
  // A second player keeps the first from falling at once.
  await world.join();
  const full = bot.view.me.hp;
  for (const hp of [full, 10, full, 0]) {
    await world.stage({ type: 'health', player: bot.id, hp });
    await feelFor(300);
  }
  expect(await feelFor(10)).toMatchObject({ harm: 2 * full - 10, downs: 1 });
});

test('corrections add up across connections', () => {
  const meter = new ExperienceMeter();
  const counted = [2, 5, 1].map((corrections, tick) => meter.look({ atMs: 0, tick, hp: 1, corrections }).corrections);
  expect(counted).toEqual([0, 3, 1]);
});
