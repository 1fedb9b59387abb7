import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { cellOf, chunkCentre, chunkOf } from '../../shared/hex/chunk.ts';
import { NEIGHBOURS, tileAtColumn } from '../../shared/hex/tile.ts';
import { badNetwork } from '../support/bad-network.ts';
import {
  closePages,
  launchBrowser,
  noBrowser,
  openPage,
  pixelsOf,
  playAsGuest,
  playAsOwner,
  runInBrowser,
} from '../support/browser.ts';
import { PINNED_HASHES } from '../support/chunk-hashes.ts';
import { cleanUp, startServer } from '../support/server.ts';

/** Of the middle of the screen. */
async function brightnessOf(page) {
  await page.settle();
  const { data } = await pixelsOf(page, { x: 200, y: 150, width: 400, height: 240 });
  return data.reduce((sum, value, at) => (at % 4 === 3 ? sum : sum + value), 0) / data.length;
}

describe.skipIf(noBrowser)('in Chromium', () => {
  let [server, browser] = [];
  beforeAll(async () => {
    [server, browser] = await Promise.all([
      startServer(),
      launchBrowser(['--host-resolver-rules=MAP home.test 127.0.0.1']),
    ]);
  });
  afterEach(() => closePages(browser));
  afterAll(cleanUp);

  test('a host makes a world from the start page, and a friend joins by the copied link, over plain http', async () => {
    const host = await openPage(browser, server.url);
    await host.getByText('Options').click();
    await host.getByLabel('World name').fill('Our <b>pit</b>');
    await host.button('Start digging').click();
    await host.button('Invite friends').click();
    await host.getByText('This link works only on this computer').waitFor();
    await host.snap('crew');
    const link = await host.getByLabel('Invite link').inputValue();
    await host.keyboard.press('Escape');

    const friend = await playAsGuest(browser, link.replace('127.0.0.1', 'home.test'), 'Friend');
    await friend.dig(tileAtColumn(1, 0));
    await friend.keyboard.press('KeyC');
    await friend.button('Copy').click();
    await friend.button('Copied').waitFor();
    expect(
      await friend.evaluate('({ isSecureContext, subtle: crypto.subtle, clipboard: navigator.clipboard })'),
    ).toEqual({ isSecureContext: false });

    await host.keyboard.press('Escape');
    await host.button('Leave the world').click();
    await host.getByRole('link', { name: 'Our <b>pit</b>' }).click();
    await host.until((view, tile) => view.terrain.isOpen(tile) && view.crew.size === 2, tileAtColumn(1, 0));
    expect([...host.problems, ...friend.problems]).toEqual([]);
  });

  test('one digs and lights a lantern, another sees both, and a third who joins late sees the same world', async () => {
    const world = await server.createWorld();
    const link = `${server.url}#world=${world.id}&invite=${world.invite}`;
    const [first, second] = [
      await playAsOwner(browser, server, world),
      await playAsGuest(browser, link, 'Second', { isSeen: true, stored: { hasDug: true } }),
    ];
    const tile = tileAtColumn(-1, 0);
    await first.dig(tile);
    await second.until((view, tile) => view.terrain.isOpen(tile), tile);
    await second.snap('dug');

    const hub = await first.see((view) => view.terrain.generator.level.hubs[0]);
    await world.stage(
      { type: 'wick', hub: 0 },
      { type: 'give', player: 1, items: { coal: 10 } },
      { type: 'teleport', player: 1, tile: hub.tile + 5 },
      { type: 'teleport', player: 2, tile: hub.tile + 6 },
    );
    await first.until((view) => view.me.y > 0);
    await first.keyboard.down('KeyA');
    await first.until((view, x) => view.me.x < x + 90, hub.x);
    await first.keyboard.up('KeyA');
    await world.stage({ type: 'teleport', player: 1, tile: hub.tile - 2 });
    await first.button(/Light the lantern/).waitFor();
    const dark = await brightnessOf(second);
    await second.snap('dark');
    await first.keyboard.press('KeyE');
    await second.locator('.goal.order').waitFor();
    await world.stage({ type: 'stand', hub: 0, progress: 0.95 });
    await second.until((view) => view.lanterns[0] === 3);
    await expect.poll(() => brightnessOf(second), { timeout: 30_000 }).toBeGreaterThan(dark * 1.1);
    await second.snap('lit');

    const third = await playAsGuest(browser, link, 'Third');
    await world.stage({ type: 'teleport', player: 3, tile: hub.tile + 6 });
    await third.until((view) => view.me.y > 0);
    const known = (page) =>
      page.see(
        (view, chunks) => ({
          masks: chunks.map((chunk) => view.terrain.dug.maskOf(chunk).join()),
          lanterns: view.lanterns.join(),
        }),
        [chunkOf(tile), chunkOf(hub.tile)],
      );
    expect(await known(third)).toEqual(await known(second));
    await third.snap('late');
    for (const page of [first, second, third]) {
      expect(await page.evaluate('deepwick.session.audit()')).toBe(true);
      expect(page.problems).toEqual([]);
    }
  });

  test('with 150 ms of latency, jitter and a stall, walking and digging answer in the next frame and never snap back', async () => {
    const [world, network] = [await server.createWorld(), await badNetwork(server, { delayMs: 60, jitterMs: 30 })];
    const page = await playAsOwner(browser, network, world);
    const tile = tileAtColumn(-1, 0);
    await page.pointAt(tile);
    await page.evaluate(`{
      window.trace = [];
      let events = 0;
      for (const type of ['keydown', 'pointerdown']) addEventListener(type, () => events++);
      const { viewport } = deepwick.game, render = viewport.render.bind(viewport);
      viewport.render = () => {
        const { view } = deepwick.session;
        trace.push({ events, x: deepwick.session.playerPosition(1, {}).x, damage: view.terrain.isOpen(${tile}) ? 9 : view.terrain.crackStageAt(${tile}) });
        render();
      };
    }`);
    await page.dig(tile);
    await page.waitForTimeout(300);
    await page.keyboard.down('KeyD');
    await page.waitForTimeout(400);
    network.stall(400);
    await page.until((view) => view.me.x > 150);
    await page.keyboard.up('KeyD');
    await page.until(() => deepwick.session.prediction.pending === 0);
    await page.settle();

    const trace = await page.evaluate('trace');
    const rising = (values) => expect(values).toEqual(values.toSorted((a, b) => a - b));
    expect(trace.find(({ events }) => events === 1).damage).toBeGreaterThan(0);
    expect(trace.find(({ events }) => events === 2).x).toBeGreaterThan(trace[0].x);
    for (const key of ['x', 'damage']) rising(trace.map((frame) => frame[key]));
    expect(await page.evaluate('deepwick.session.prediction.corrections')).toBe(0);
  });

  test('a dig that the server refuses is back on the screen', async () => {
    const [world, network] = [await server.createWorld(), await badNetwork(server)];
    const page = await playAsOwner(browser, network, world, { stored: { reducedMotion: true } });
    const tile = tileAtColumn(-1, 0);
    const heightOfTile = () =>
      page.see(
        (_, [chunk, vertex]) => {
          const holdsTile = ({ geometry }) => geometry?.centre === chunk;
          return deepwick.game.viewport.scene.children.find(holdsTile).geometry.attributes.position.getY(vertex);
        },
        [chunkCentre(chunkOf(tile)), cellOf(tile) * 15],
      );
    await page.pointAt(tile);
    network.stall(2500);
    await world.stage({ type: 'rock', tile, material: 'obsidian' });
    await page.dig(tile);
    await page.until(
      (view, tile) => view.terrain.materialAt(tile)?.id === 'obsidian' && deepwick.session.prediction.pending === 0,
      tile,
    );
    await page.settle();
    expect(await heightOfTile()).toBeGreaterThan(10);
    expect(await page.evaluate('deepwick.session.audit()')).toBe(true);
  });

  test('a cut, a reload and a restart of the server each bring the player back by themselves, with a notice meanwhile', async () => {
    const [world, network] = [await server.createWorld(), await badNetwork(server, { delayMs: 20, jitterMs: 40 })];
    const page = await playAsOwner(browser, network, world);
    const tile = tileAtColumn(40, 10);
    const isBack = async () => {
      await page.until(
        (view, tile) => deepwick.session.link.state === 'open' && view.terrain.isOpen(tile) && view.me.x === 1280,
        tile,
      );
      expect(await page.evaluate('deepwick.session.audit()')).toBe(true);
    };
    await world.stage({ type: 'cave', tile, radius: 1 }, { type: 'teleport', player: 1, tile });
    await isBack();
    network.refuseNew(true);
    network.cut();
    await page.getByText('The connection was lost').waitFor();
    network.refuseNew(false);
    await isBack();
    await page.reload();
    await isBack();
    await server.stop();
    await page.getByText('The server is restarting').waitFor();
    await page.snap('reconnecting');
    server = await startServer({ data: server.data, port: server.port });
    await isBack();
    await page.dig(tile + 2 * NEIGHBOURS[0]);

    await page.route('**/api/join', (route) =>
      route.continue({ postData: { ...route.request().postDataJSON(), build: 'older' } }),
    );
    network.cut();
    await page.getByText('The game has been updated').waitFor();
  });

  test('the generator gives the pinned chunks, as it does in Node', async () => {
    expect(await runInBrowser(browser, 'test/support/chunk-hashes.ts', 'chunkHashes()')).toEqual(PINNED_HASHES);
  });
});
