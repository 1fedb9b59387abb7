import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { guardianOf } from '../../shared/features/lanterns/terms.ts';
import { tileAtColumn } from '../../shared/hex/tile.ts';
import { MAX_CHAT_LENGTH, MAX_NAME_LENGTH } from '../../shared/protocol/limits.ts';
import { launchBrowser, noBrowser, openPage, playAsOwner } from '../support/browser.ts';
import { hudSettled, layoutFaults } from '../support/layout.ts';
import { cleanUp, startServer, until } from '../support/server.ts';
import { content } from '../support/world.ts';

const PHONE = { hasTouch: true, isMobile: true };
const SCREENS = [
  {
    device: 'phone',
    options: PHONE,
    sizes: [
      [390, 720],
      [844, 340],
      [568, 270],
      [320, 520],
    ],
  },
  {
    device: 'desktop',
    options: {},
    sizes: [
      [1024, 600],
      [1920, 1080],
    ],
  },
];
const longestName = (index) => String(index).padStart(MAX_NAME_LENGTH, 'W');
const CAVE = tileAtColumn(40, 30);

describe.skipIf(noBrowser).each(SCREENS)('on a $device', ({ options, sizes }) => {
  let [server, browser] = [];
  beforeAll(async () => {
    [server, browser] = [await startServer(), await launchBrowser()];
  });
  afterAll(cleanUp);

  async function checkAtEachSize(page, screen, prepare = () => hudSettled(page)) {
    for (const [width, height] of sizes) {
      await page.setViewportSize({ width, height });
      await prepare();
      await page.snap(`${screen}-${width}x${height}`);
      const faults = await layoutFaults(page);
      expect.soft(faults, `${screen} at ${width} by ${height}: ${faults.join('; ')}`).toEqual([]);
    }
  }

  test('the pages before the game are readable at every size', async () => {
    const world = await server.createWorld();
    const page = await openPage(browser, server.url, options);
    await page.button('Start digging').waitFor();
    await checkAtEachSize(page, 'start', () => {});
    await page.goto(`${server.url}#world=${world.id}&invite=${world.invite}`);
    await page.button('Join the crew').waitFor();
    await checkAtEachSize(page, 'invited', () => {});
    await page.close();
  });

  test('nothing covers anything on any screen, with eight long names, a draft, a vote, a stand, a guardian and chat', {
    timeout: 240_000,
  }, async () => {
    // A peaceful world has no guardian.
    const world = await server.createWorld({ difficulty: 'gentle' });
    const page = await playAsOwner(browser, server, world, options);
    await checkAtEachSize(page, 'newcomer');

    await world.stage({ type: 'hub', hub: 1, lit: true }, { type: 'give', player: 1, items: { stone_pick: 1 } });
    // A click would turn a phone's HUD into a keyboard's.
    const press = (button) => (options.hasTouch ? button.tap() : button.click());
    await press(page.locator('.draft .offers button').first());
    await checkAtEachSize(page, 'draft');
    await press(page.locator('.draft .primary'));
    await page.until((view) => view.me.worn.length === 1);

    const crew = [];
    for (let index = 0; index < 7; index++) crew.push(await world.join({ name: longestName(index) }));
    const [proposer, kindler] = crew;
    const { hubs, heart } = proposer.view.terrain.generator.level;
    const hub = hubs.findIndex((_, index) => guardianOf(proposer.view, index)?.id === 'moth');
    const carried = {
      stone_pick: 1,
      excavator: 1,
      torch: 99,
      wall: 99,
      sling: 1,
      stew: 9,
      stone: 999,
      heartglass: 999,
    };
    await world.stage(
      ...[1, 2, 3, 4, 5, 6, 7, 8].map((player) => ({ type: 'health', player, hp: 9999 })),
      { type: 'cave', tile: CAVE, radius: 3 },
      { type: 'wick', hub },
      { type: 'give', items: { tin: 999, copper: 999, emberite: 999 } },
      { type: 'give', player: 1, items: carried },
      { type: 'give', player: 3, items: { coal: 999 } },
      { type: 'charms', player: 1, charms: content.charms.slice(0, 4).map(({ id }) => id) },
      { type: 'teleport', player: 1, tile: CAVE },
      { type: 'teleport', player: 4, tile: CAVE + 2 },
      { type: 'teleport', player: 5, tile: CAVE + 2 },
    );
    await page.until((view) => view.me.y > 0);
    await page.evaluate(`deepwick.act({ type: 'place', item: 'excavator', tile: ${CAVE + 1}, side: 0 })`);
    await page.button(/Take excavator/).waitFor();
    await page.getByText(/^(Light for \d+ s|No light left)$/).waitFor();

    await world.stage({ type: 'enemy', kind: 'moth', tile: CAVE - 3 });

    /** With nobody in its cavern a stand is never won, but it is given up in time. */
    async function beginStand() {
      await world.stage({ type: 'teleport', player: 3, tile: hubs[hub].tile + 1 });
      kindler.session.act({ type: 'kindle', hub });
      await page.until((view) => view.stands.size === 1);
      await page.locator('.guardian').waitFor();
      await world.stage({ type: 'teleport', player: 3, tile: CAVE - 2 });
    }

    let lines = 0;
    /** A vote, a stand and a line all run out, so each is renewed until the page shows the three at once. */
    async function keepBusy() {
      await until(async () => {
        if (kindler.view.stands.size === 0) await beginStand();
        if (proposer.view.status.vote === null) proposer.session.act({ type: 'proposeRitual', bias: 0 });
        const hasLine = await page.evaluate('!!deepwick.feed.latest(3000, ({ speaker }) => speaker)');
        const text = 'Over here, quick! '.repeat(20).slice(0, MAX_CHAT_LENGTH);
        if (!hasLine) crew[lines++ % crew.length].session.act({ type: 'chat', text });
        await hudSettled(page);
        return hasLine && page.see((view) => view.status.vote !== null);
      }, 'a vote and a line of chat');
    }
    await checkAtEachSize(page, 'crowded', keepBusy);
    for (const panel of ['chat', 'bag', 'map', 'crew', 'menu', 'ritual', 'charms']) {
      await page.evaluate(`deepwick.open('${panel}')`);
      if (panel === 'crew') await page.getByRole('dialog').getByText(longestName(6)).first().waitFor();
      await checkAtEachSize(page, panel, keepBusy);
    }

    await page.evaluate('deepwick.open(undefined)');
    await world.stage({ type: 'hub', hub: heart, lit: true });
    await page.button('Copy picture').waitFor();
    await checkAtEachSize(page, 'victory', async () => {
      await hudSettled(page);
      const overflow = await page.locator('.victory .body').evaluate((body) => body.scrollHeight - body.clientHeight);
      expect.soft(overflow, `pixels of the last card below the fold at ${page.viewportSize().width}`).toBe(0);
    });

    await page.evaluate('deepwick.open(undefined)');
    await checkAtEachSize(page, 'down', async () => {
      await world.stage({ type: 'health', player: 1, hp: 0 });
      await page.getByRole('heading', { name: 'You are down' }).waitFor();
      await keepBusy();
    });
    expect(page.problems).toEqual([]);
    await page.close();
  });
});
