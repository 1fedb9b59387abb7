import { afterAll, expect, test } from 'vitest';
import { playsToWin } from '../../../server/bots/brain.ts';
import { cleanUp, startServer, until } from '../../support/server.ts';

afterAll(cleanUp);

test('bots that are real clients cut coal, run the wick to a cavern and kindle its lantern', async () => {
  const world = await (await startServer()).createWorld({ difficulty: 'normal' });
  const bots = await Promise.all([world.join({ name: 'Ada' }), world.join({ name: 'Ben' })]);
  await world.stage(
    ...bots.map(({ view }) => ({ type: 'give', player: view.me.id, items: { iron_pick: 1, sling: 1 } })),
  );
  for (const [seed, bot] of bots.entries()) bot.behaviour = playsToWin(seed);
  const [{ view }] = bots;
  await until(() => view.stands.size > 0, 'a stand', 110_000);
  const torches = [...view.fixtures.values()].filter(({ kind, burning }) => kind === 'torch' && burning);
  expect(torches.length).toBeGreaterThan(1);
});
