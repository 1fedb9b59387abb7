import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { launchBrowser, noBrowser, playAsOwner } from '../support/browser.ts';
import { plugGamepad } from '../support/gamepad.ts';
import { cleanUp, startServer } from '../support/server.ts';

const [LEFT_STICK, RIGHT_STICK] = [10, 11];

describe.skipIf(noBrowser)('charms', () => {
  let [server, browser, page] = [];
  beforeAll(async () => {
    [server, browser] = [await startServer(), await launchBrowser()];
  });
  afterEach(async () => {
    await page.close();
    expect(page.problems).toEqual([]);
  });
  afterAll(cleanUp);

  async function start(lanterns, options) {
    const world = await server.createWorld();
    page = await playAsOwner(browser, server, world, options);
    const tile = await page.see((view) => view.terrain.generator.level.hubs[0].tile);
    await world.stage(
      ...lanterns.map((hub) => ({ type: 'hub', hub, lit: true })),
      { type: 'give', player: 1, items: { stone_pick: 1, dirt: 1 } },
      {
        type: 'teleport',
        player: 1,
        tile: tile + 2,
      },
    );
    await page.getByText('Choose a charm').waitFor();
    return world;
  }

  const offer = (index) => page.locator('.offers button').nth(index);
  const wornNames = () => page.see((view) => view.me.worn.map((id) => view.catalog.charms.get(id).name));

  test('are drafted by mouse and by gamepad while the digger walks on, and swapped and strengthened in their panel', async () => {
    const world = await start([0, 1], { viewport: { width: 1100, height: 660 } });
    const x = await page.see((view) => view.me.x);
    await page.keyboard.down('KeyD');
    await page.until((view, from) => view.me.x > from + 20, x);
    await page.keyboard.up('KeyD');
    const first = await offer(2).getAttribute('aria-label');
    await offer(2).click();
    await page.snap('draft');
    await page.button(/Take/).click();
    await page.getByText(`You took ${first}.`).waitFor();

    const pad = await plugGamepad(page);
    await pad.press(RIGHT_STICK);
    expect(await wornNames()).toEqual([first]);
    const second = await offer(1).getAttribute('aria-label');
    for (const button of [LEFT_STICK, LEFT_STICK, RIGHT_STICK]) await pad.press(button);
    await expect.poll(wornNames).toEqual([first, second]);

    await world.stage({ type: 'give', items: { starmetal: 100 } });
    await page.keyboard.press('KeyK');
    await page.button(`Take off ${first}`).click();
    await expect.poll(wornNames).toEqual([second]);
    await page.button(`Strengthen ${second}`).click();
    await page.getByText('worn, twice as strong').waitFor();
    await page.snap('charms');
  });

  test('are drafted by touch, and one that is put off waits in the panel', async () => {
    await start([0, 1], { viewport: { width: 568, height: 270 }, hasTouch: true, isMobile: true });
    await offer(0).tap();
    await page.snap('draft-phone');
    await page.button('Take').tap();
    await page.until((view) => view.me.worn.length === 1);
    await page.button('Later').tap();
    await page.getByText('Choose a charm').waitFor({ state: 'detached' });
    await page.button('Charms').tap();
    await page.snap('charms-phone');
    await page
      .button(/^Take (?!off)/)
      .first()
      .tap();
    await page.until((view) => view.me.worn.length === 2);
  });
});
