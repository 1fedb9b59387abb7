import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { tileAtColumn } from '../../shared/hex/tile.ts';
import { actionsSentBy, launchBrowser, noBrowser, playAsOwner } from '../support/browser.ts';
import { hudSettled, layoutFaults } from '../support/layout.ts';
import { cleanUp, startServer } from '../support/server.ts';

const CAMP_TILE = tileAtColumn(0, -2);
const CAVE = tileAtColumn(40, 30);
const HEBREW = 'שרה';

describe.skipIf(noBrowser)('the controls and the words', () => {
  let [server, browser, world, page] = [];
  beforeAll(async () => {
    [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  });
  afterAll(cleanUp);

  function shareOnePage(options) {
    beforeAll(async () => {
      world = await server.createWorld();
      page = await playAsOwner(browser, server, world, { ...options, stored: { hasCut: true } });
      await world.stage({ type: 'cave', tile: CAVE, radius: 2 }, { type: 'teleport', player: 1, tile: CAVE });
    });
    afterEach(async () => {
      await page.evaluate('deepwick.open(undefined)');
      expect(page.problems).toEqual([]);
    });
    afterAll(() => page.close());
  }

  const give = (items) => world.stage({ type: 'give', player: 1, items });

  describe('by keyboard and mouse', () => {
    shareOnePage();

    async function rebind(slot, key) {
      await page.evaluate("deepwick.open('menu')");
      await page.button(`Change ${slot}`).click();
      await page.keyboard.press(key);
    }

    test('a listed prompt keeps its key from a draft, which then names another, and Later has one', async () => {
      await world.stage({ type: 'hub', hub: 0, lit: true }, { type: 'teleport', player: 1, tile: CAMP_TILE });
      const hint = page.locator('.draft .ask kbd');
      await hint.getByText('F').waitFor();
      await give({ stone_pick: 1, stone: 50, wood: 50 });
      await page.until((view) => view.me.picks.has('stone_pick'));
      // No staging wears a pick, so the page's own copy is made to stay worn, whatever patch comes.
      await page.see(({ me }) => {
        const worn = new Map([['stone_pick', 1]]);
        Object.defineProperty(me, 'picks', { get: () => worn, set() {} });
      });
      await hint.getByText('K').waitFor();
      expect(await actionsSentBy(page, () => page.keyboard.press('KeyF'))).toEqual(['repairPick']);
      await page.keyboard.press('KeyN');
      await hint.waitFor({ state: 'detached' });
      await world.stage({ type: 'teleport', player: 1, tile: CAVE });
    });

    test('Dig takes Ctrl, is then aimed by the mouse, and takes the left button back', async () => {
      await rebind('Dig, strike, place: Left mouse', 'ControlLeft');
      await page.button('Close').click();
      await page.pointAt(CAVE - 3);
      await page.keyboard.down('ControlLeft');
      await page.keyboard.down('KeyS');
      expect(await page.evaluate('deepwick.game.devices.read()')).toMatchObject({
        isUsing: true,
        walk: { y: 1 },
        pointer: { x: expect.any(Number) },
      });
      for (const key of ['KeyS', 'ControlLeft']) await page.keyboard.up(key);
      await page.keyboard.press('Escape');
      await page.button('Change Dig, strike, place: Ctrl').click();
      await page.mouse.down();
      await page.mouse.up();
      await page.button('Change Dig, strike, place: Left mouse').getByText('Left mouse').waitFor();
    });

    test('a control that loses its only key says so, and asks for another', async () => {
      await rebind('Next slot: none', 'KeyQ');
      await page.getByText('“Eat”, which now has none. Press one for it.').waitFor();
      await page.keyboard.press('KeyZ');
      await page.button('Change Eat: Z').waitFor();
    });

    test('Tab closes the bag that it opened', async () => {
      await rebind('Bag and crafting: B', 'Tab');
      await page.button('Close').click();
      await page.keyboard.press('Tab');
      await page.getByRole('heading', { name: 'Bag and crafting' }).waitFor();
      await page.keyboard.press('Tab');
      await page.getByRole('dialog').waitFor({ state: 'detached' });
    });

    test('one press crafts five', async () => {
      await give({ coal: 50 });
      await page.evaluate("deepwick.open('bag')");
      await page.button('5 × Torch').click();
      await page.until((view) => view.me.bag.get('torch') >= 5);
    });

    test.each(['.viewport', '.minimap', '.slot'])("none of the browser's gestures starts on %s", async (part) => {
      const allowed = await page
        .locator(part)
        .first()
        .evaluate((element) => {
          const init = { bubbles: true, cancelable: true };
          return [
            new MouseEvent('contextmenu', init),
            new WheelEvent('wheel', { ...init, ctrlKey: true }),
            new MouseEvent('mouseup', { ...init, button: 3 }),
            new Event('gesturestart', init),
            new KeyboardEvent('keydown', { ...init, key: '/' }),
          ].flatMap((event) => (element.dispatchEvent(event) ? event.type : []));
        });
      expect(allowed).toEqual([]);
    });

    test('a Hebrew name stays before the words that follow it', async () => {
      /** Where the first of each text lies in a line, from the left. */
      const orderIn = (line, texts) =>
        line.evaluate((element, texts) => {
          const nodes = [];
          for (const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT); walker.nextNode(); )
            nodes.push(walker.currentNode);
          const leftOf = (text) => {
            const [range, node] = [new Range(), nodes.find(({ data }) => data.includes(text))];
            range.setStart(node, node.data.indexOf(text));
            range.setEnd(node, node.data.indexOf(text) + 1);
            return range.getBoundingClientRect().left;
          };
          return texts.toSorted((a, b) => leftOf(a) - leftOf(b));
        }, texts);
      const mate = await world.join({ name: HEBREW });
      mate.session.act({ type: 'chat', text: 'עזוב' });
      await page.keyboard.press('Enter');
      const line = (hasText) => page.getByRole('log').locator('p', { hasText });
      expect(await orderIn(line('joined'), ['.', 'joined', HEBREW])).toEqual([HEBREW, 'joined', '.']);
      expect(await orderIn(line('עזוב'), ['עזוב', ':', HEBREW])).toEqual([HEBREW, ':', 'עזוב']);
    });

    test('the chat scrolls back to its first line, and stays open', async () => {
      await page.evaluate("for (let line = 0; line < 80; line++) deepwick.feed.say('Line ' + line)");
      await page.keyboard.press('Enter');
      const isInSight = (text) =>
        page.getByText(text, { exact: true }).evaluate((line) => {
          const { x, y, height } = line.getBoundingClientRect();
          return line.closest('p').contains(document.elementFromPoint(x + 2, y + height / 2));
        });
      await page.getByText('Line 79').click();
      expect(await isInSight('Line 0')).toBe(false);
      await page.getByText('Line 0', { exact: true }).scrollIntoViewIfNeeded();
      expect(await isInSight('Line 0')).toBe(true);
      expect(await page.evaluate('deepwick.panel.value')).toBe('chat');
    });

    test('the map names the ores that it shows', async () => {
      await page.keyboard.press('KeyM');
      await page.getByLabel('Key').getByText(/Coal/).waitFor();
    });
  });

  describe('on a small upright phone', () => {
    shareOnePage({ viewport: { width: 340, height: 640 }, hasTouch: true, isMobile: true });

    test('a tap on the Use stick places what is in hand, and says how to aim', async () => {
      await give({ wall: 1 });
      await page.button('Wall').tap();
      const { x, y, width, height } = await page.locator('.at-aim .pad').boundingBox();
      const input = await page.context().newCDPSession(page);
      const timestamp = Date.now() / 1000;
      const finger = { x: x + width / 2, y: y + height / 2 };
      for (const [type, touchPoints] of Object.entries({ touchStart: [finger], touchEnd: [] }))
        await input.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp });
      await page.getByText('Drag to aim').waitFor();
      await page.until((view) => [...view.fixtures.values()].some(({ kind }) => kind === 'wall'));
    });

    test("Eat and the wick's switch stay on the screen beside every thing that can be held", async () => {
      const usable = await page.see((view) => view.catalog.content.items.filter(({ use }) => use).map(({ id }) => id));
      await give(Object.fromEntries(usable.map((item) => [item, 1])));
      await page.button('Eat').waitFor();
      await hudSettled(page);
      expect(await layoutFaults(page)).toEqual([]);
    });

    test('a swipe back closes the open panel, and stays in the world', async () => {
      await page.button('Bag and crafting').tap();
      await page.getByRole('dialog').waitFor();
      await page.evaluate('history.back()');
      await page.getByRole('dialog').waitFor({ state: 'detached' });
      expect(await page.evaluate('deepwick.session.link.state')).toBe('open');
    });

    test('every lit lantern can be chosen on the map without scrolling', async () => {
      const { hubs, heart } = await page.see((view) => view.terrain.generator.level);
      const oneInEachBand = new Map(hubs.flatMap(({ band }, hub) => (hub === heart ? [] : [[band, hub]])));
      await world.stage(...[...oneInEachBand.values()].map((hub) => ({ type: 'hub', hub, lit: true })), {
        type: 'teleport',
        player: 1,
        tile: tileAtColumn(0, -2),
      });
      await page.button('Map and travel').tap();
      const last = page.locator('.destinations button').nth(oneInEachBand.size - 1);
      const overhang = (button) =>
        button.getBoundingClientRect().bottom - button.closest('aside').getBoundingClientRect().bottom;
      expect(await last.evaluate(overhang)).toBeLessThanOrEqual(0);
    });
  });
});
