import { expect, test } from 'vitest';
import { tileAtColumn } from '../../../shared/hex/tile.ts';
import { memoryWorld, sleep } from '../../support/memory.ts';

const tile = tileAtColumn(0, 9);

test.each([
  [{ type: 'give', player: 2, items: { iron_pik: 1 } }, 'item or pick "iron_pik" (did you mean "iron_pick"?)'],
  [{ type: 'give', items: { iron_pick: 1 } }, 'item for the stash "iron_pick"'],
  [{ type: 'horde', kind: 'mitte', count: 3 }, 'enemy "mitte" (did you mean "mite"?)'],
  [{ type: 'enemy', kind: 'nobody', tile }, 'enemy "nobody"'],
  [{ type: 'wound', kind: 'nobody', share: 1 }, 'enemy "nobody"'],
  [{ type: 'rock', material: 'butter', tile }, 'material "butter"'],
  [{ type: 'charms', player: 2, charms: ['nothing'] }, 'charm "nothing"'],
  [{ type: 'teleport', player: 9, tile }, 'player 9'],
  [{ type: 'wick', hub: 999 }, 'hub 999'],
])('a room refuses %j by name, and with it the whole request', async (staging, name) => {
  const world = memoryWorld();
  const bot = await world.join();
  const staged = world.stage({ type: 'give', player: bot.id, items: { iron_pick: 1 } }, staging);
  await expect(staged).rejects.toMatchObject({ code: 'bad-request', message: `${staging.type}: there is no ${name}` });
  await sleep(500);
  expect(bot.view.me.picks.has('iron_pick')).toBe(false);
});
