import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { cavernName } from '../../shared/features/lanterns/names.ts';
import { distance } from '../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../shared/hex/tile.ts';
import { launchBrowser, noBrowser, playAsGuest } from '../support/browser.ts';
import { cleanUp, startServer, until } from '../support/server.ts';

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

describe.skipIf(noBrowser)('a friend who comes late, on a phone', () => {
  let [server, world, mate, page, firsts] = [];
  beforeAll(async () => {
    server = await startServer();
    world = await server.createWorld({ seed: 3, difficulty: 'peaceful' });
    mate = await world.join();
    const { hubs } = mate.view.terrain.generator.level;
    firsts = [...hubs.keys()].filter((hub) => hubs.findIndex(({ band }) => band === hubs[hub].band) === hub);
    await world.stage(
      ...firsts.slice(0, 3).map((hub) => ({ type: 'hub', hub, lit: true })),
      { type: 'give', items: { coal: 99, stew: 2 } },
      { type: 'teleport', player: mate.view.me.id, tile: hubs[firsts[2]].tile + 2 },
    );
    const link = `${server.url}#world=${world.id}&invite=${world.invite}`;
    page = await playAsGuest(await launchBrowser(), link, 'Late', PHONE);
    const player = await page.see(({ me }) => me.id);
    await world.stage({ type: 'give', player, items: { ember_pick: 1 } });
  });
  afterAll(cleanUp);

  const goal = (text) => page.getByLabel('Next goal').getByText(text).waitFor();
  const stageForMe = async (staging) => world.stage({ ...staging, player: await page.see(({ me }) => me.id) });

  test('is told where the crew stands, and joins a crewmate with one tap', async () => {
    await page.getByText(/^Down to the Slate, with 3 lanterns lit. Next: /).waitFor();
    await page.snap('late-arrival');
    await page.button('Join them').tap();
    await until(async () => distance(await page.see(({ me: { x, y } }) => ({ x, y })), mate.view.me) < 3 * TILE_SIZE);
  });

  test('is taught to dig although they have a pick, and then takes a set of charms', async () => {
    await goal('Dig in');
    await page.snap('late-lesson');
    await page.evaluate("localStorage['deepwick.hasDug'] = 'true'; location.reload()");
    await page.button('Gloamer set').tap();
    await page.snap('late-sets');
    await page.button('Take').tap();
    await page.until(({ me }) => me.worn.length === 3);
    await page.getByText('Save your personal link').waitFor();
    await page.button('Later').tap();
    await goal('Carry the flame to');
  });

  test('eats from the stash, and halves the harm that they take', async () => {
    await stageForMe({ type: 'health', hp: 5 });
    await page.button('Eat').tap();
    await page.until(({ stash }) => stash.get('stew') === 1);
    await page.evaluate("deepwick.open('menu')");
    await page.getByLabel('Take half the harm').tap();
    await page.until(({ me }) => me.halvesHarm);
    await page.snap('half-harm');
    await page.evaluate('deepwick.open(undefined)');
  });

  test('is told to light a lantern that the wick has reached, even off the way to the Heart', async () => {
    const { terrain } = mate.view;
    const hub = firsts[0] + 1;
    await world.stage({ type: 'wick', hub });
    await stageForMe({ type: 'teleport', tile: terrain.generator.level.hubs[hub].tile + 2 });
    await goal(`Light ${cavernName(terrain, hub)}`);
    await page.snap('light-it');
  });

  test('shares the run, and its link starts a world on the same seed and with its curse', async () => {
    await world.stage({ type: 'hub', hub: mate.view.terrain.generator.level.heart, lit: true });
    const link = await page.getByLabel('Link to this run').inputValue();
    await page.snap('last-card');
    expect(link).toBe(`${server.url}#seed=3`);
    await page.goto(`${link}&curse=waking`);
    await page.getByText('A shared run.').waitFor();
    await page.getByText(/^Won, with \d+ lanterns lit/).waitFor();
    await page.snap('shared-run');
    await page.button('Start digging').tap();
    await page.until(({ status }) => status.curse === 'waking');
    expect(await page.see(({ terrain }) => terrain.generator.genesis.seed)).toBe(3);
    expect(page.problems).toEqual([]);
  });
});
