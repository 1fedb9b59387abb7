import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { LESSON_TILE } from '../../shared/worldgen/camp.ts';
import { launchBrowser, noBrowser, playAsGuest, playAsOwner } from '../support/browser.ts';
import { plugGamepad } from '../support/gamepad.ts';
import { cleanUp, startServer } from '../support/server.ts';

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
const PAD = { a: 0, yes: 11, down: 13, crew: 15 };

describe.skipIf(noBrowser)('companions', () => {
  let [server, browser] = [];
  beforeAll(async () => {
    [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  });
  afterAll(cleanUp);

  const untilCrew = (page, size) => page.until(({ crew }, size) => crew.size === size, size);

  test('a lone newcomer is offered one after their first cut, and takes it and calls another with a gamepad', async () => {
    const world = await server.createWorld();
    const page = await playAsOwner(browser, server, world, { stored: { hasCut: false } });
    await world.stage({ type: 'teleport', player: 1, tile: LESSON_TILE + 2 });
    expect(await page.getByText('Digging alone?').count()).toBe(0);
    const pad = await plugGamepad(page);
    await pad.chase([({ terrain }, tile) => !terrain.isOpen(tile) && { tile, within: 90 }], LESSON_TILE);
    await page.getByText('Digging alone?').waitFor();
    await pad.press(PAD.yes);
    await untilCrew(page, 2);
    expect(await page.getByText('Digging alone?').count()).toBe(0);

    await page.evaluate('clearInterval(steering); pad.axes = [0, 0, 0, 0]');
    await pad.press(PAD.crew);
    const isFocused = () => page.button('Call Sprocket').evaluate((button) => button === document.activeElement);
    for (let presses = 0; presses < 8 && !(await isFocused()); presses++) await pad.press(PAD.down);
    await pad.press(PAD.a);
    await untilCrew(page, 3);
    await page.button('Send Sprocket home').click();
    await untilCrew(page, 2);
    expect(page.problems).toEqual([]);
    await page.close();
  });

  test('a lone guest on a phone calls one on the Crew screen, and sends it home', async () => {
    const world = await server.createWorld();
    const page = await playAsGuest(browser, `${server.url}#world=${world.id}&invite=${world.invite}`, 'Flint', PHONE);
    await page.button('Invite friends').tap();
    await page.button('Call Tock').tap();
    await untilCrew(page, 2);
    await page.button('Send Tock home').tap();
    await untilCrew(page, 1);
    expect(page.problems).toEqual([]);
  });
});
