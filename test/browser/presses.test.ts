import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { tileAtColumn } from '../../shared/hex/tile.ts';
import { actionsSentBy, launchBrowser, noBrowser, playAsOwner, pressRapidly } from '../support/browser.ts';
import { cleanUp, startServer } from '../support/server.ts';

const CAMP_TILE = tileAtColumn(0, -2);
const CAVE = tileAtColumn(40, 30);

describe.skipIf(noBrowser)('a second press', () => {
  let [world, page] = [];
  beforeAll(async () => {
    const server = await startServer();
    world = await server.createWorld();
    page = await playAsOwner(await launchBrowser(), server, world, { hasTouch: true });
  });
  afterEach(async () => {
    await page.evaluate('deepwick.open(undefined)');
    await world.stage({ type: 'teleport', player: 1, tile: CAMP_TILE });
    await page.until((view) => view.me.y < 0);
    expect(page.problems).toEqual([]);
  });
  afterAll(cleanUp);

  const give = (items) => world.stage({ type: 'give', player: 1, items });
  const sentBy = (play) => actionsSentBy(page, play);

  async function standAmongWalls() {
    await world.stage({ type: 'cave', tile: CAVE, radius: 3 }, { type: 'teleport', player: 1, tile: CAVE });
    await give({ wall: 2 });
    await page.until((view) => view.me.y > 0 && view.me.bag.has('wall'));
    for (const tile of [CAVE - 1, CAVE + 1])
      await page.see((_, tile) => deepwick.act({ type: 'place', item: 'wall', tile, side: 0 }), tile);
    await page.until((view) => [...view.fixtures.values()].filter(({ kind }) => kind === 'wall').length === 2);
    await page.button(/Take wall/).waitFor();
  }

  test('never lands on the recipe that slid under it, however long the clicking goes on', async () => {
    await give({ wood: 50, stone: 50, coal: 50 });
    await page.evaluate("deepwick.open('bag')");
    expect(await sentBy(() => pressRapidly(page, page.button('Craft Stone pick'), 6))).toEqual(['craft']);
  });

  test('counts on a button that is made for it', async () => {
    await page.evaluate("deepwick.open('bag')");
    expect(await sentBy(() => pressRapidly(page, page.button('Craft Torch'), 6))).toEqual(Array(6).fill('craft'));
  });

  test('does not close the panel that the first one opened', async () => {
    await pressRapidly(page, page.button('Menu'), 2);
    expect(await page.evaluate('deepwick.dialog')).toBe('menu');
  });

  test('by a finger takes up no second wall', async () => {
    await standAmongWalls();
    await page.touchscreen.tap(400, 100);
    expect(await sentBy(() => pressRapidly(page, page.button(/Take wall/), 2, 'touch'))).toEqual(['remove']);
  });

  test('by a key takes up no second wall', async () => {
    await standAmongWalls();
    // The page's clock stands still, since a busy machine would stretch the time between the presses.
    await page.evaluate('{ const now = performance.now(); performance.now = () => now; }');
    const sent = await sentBy(async () => {
      await page.keyboard.press('KeyX');
      await page.until((view) => view.fixtures.size === 1);
      await page.keyboard.press('KeyX');
    }).finally(() => page.evaluate('delete performance.now'));
    expect(sent).toEqual(['remove']);
  });

  test('spends no second draft', async () => {
    await world.stage({ type: 'hub', hub: 0, lit: true }, { type: 'hub', hub: 1, lit: true });
    await page.evaluate("deepwick.open('charms')");
    expect(await sentBy(() => pressRapidly(page, page.button(/^Take (?!off)/).first(), 2))).toEqual(['draft']);
  });

  test('does not answer the question that the first one raised', async () => {
    await world.stage({ type: 'teleport', player: 1, tile: CAVE }, { type: 'health', player: 1, hp: 0 });
    expect(await sentBy(() => pressRapidly(page, page.button(/Give up/), 2))).toEqual([]);
  });
});
