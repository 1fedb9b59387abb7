import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { badNetwork } from '../support/bad-network.ts';
import { launchBrowser, noBrowser, playAsOwner } from '../support/browser.ts';
import { cleanUp, startServer, until } from '../support/server.ts';

const OWNER = 1;
let server;
let browser;

describe.skipIf(noBrowser).concurrent('a page that is far away or not there', () => {
  beforeAll(async () => {
    [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  });
  afterAll(cleanUp);

  test('leaves the world when another page is opened in its tab, and comes back with the Back button', async () => {
    const world = await server.createWorld();
    const friend = await world.join();
    const page = await playAsOwner(await launchBrowser([], { keepsLeftPages: true }), server, world);
    await until(() => friend.view.crew.get(OWNER)?.isAway === false);
    await page.goto(`${server.url}healthz`);
    await until(() => !friend.view.crew.has(OWNER));
    await page.evaluate('history.back()');
    await until(() => friend.view.crew.get(OWNER)?.isAway === false);
  });

  test('is away until its first frame, and its world waits while the menu is open', async () => {
    const world = await server.createWorld();
    const page = await playAsOwner(browser, server, world);
    await page.until((view) => !view.me.isAway);
    await page.keyboard.press('Escape');
    await page.until(() => deepwick.session.status.waiting);
    await page.keyboard.press('Escape');
    await page.until(() => !deepwick.session.status.waiting);

    await page.goto('about:blank');
    const friend = await world.join();
    await until(() => !friend.view.crew.has(OWNER));
    await page.addInitScript('window.requestAnimationFrame = () => 0');
    await page.goto(`${server.url}#world=${world.id}`);
    await until(() => friend.view.crew.has(OWNER));
    const { tick } = friend.view;
    await until(() => friend.view.tick > tick + 20);
    expect(friend.view.crew.get(OWNER).isAway).toBe(true);
  });

  test('shows a slow line, and after every connection has died comes back at the first try', async () => {
    const world = await server.createWorld();
    const network = await badNetwork(server, { delayMs: 175 });
    const page = await playAsOwner(browser, network, world, { viewport: { width: 1280, height: 720 } });
    await page.getByText('Slow connection').waitFor();
    await page.button(/^Crew/).click();
    await page.getByText(/online, \d{3,} ms/).waitFor();
    await page.evaluate(() =>
      Promise.all([1, 2, 3, 4, 5, 6].map((n) => fetch(`healthz?${n}`).then((reply) => reply.text()))),
    );

    let joins = 0;
    page.on('request', (request) => {
      joins += Number(request.url().endsWith('/api/join'));
    });
    network.halfKill();
    await page.until(() => deepwick.session.link.state === 'reconnecting');
    await page.until(() => deepwick.session.link.state === 'open');
    expect(joins).toBe(1);
  });
});
