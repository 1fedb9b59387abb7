import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { overlaps } from '../../client/engine/ui/boxes.ts';
import { TILE_SIZE, tileAtColumn } from '../../shared/hex/tile.ts';
import { actionsSentBy, launchBrowser, noBrowser, openPage, PATIENCE_MS, playAsOwner } from '../support/browser.ts';
import { hudSettled, layoutFaults } from '../support/layout.ts';
import { cleanUp, startServer, until } from '../support/server.ts';
import { content } from '../support/world.ts';

const CAMP_TILE = tileAtColumn(0, -2);
const CAVE = tileAtColumn(40, 30);
const UPRIGHT_PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

describe.skipIf(noBrowser)('the HUD', () => {
  let [server, browser, world, page] = [];
  beforeAll(async () => {
    [server, browser] = [await startServer(), await launchBrowser()];
  });
  afterAll(cleanUp);

  /** Starting a page is most of a test's time, so the tests of a group share one, and each stages what it needs. */
  function shareOnePage(options) {
    beforeAll(async () => {
      world = await server.createWorld();
      page = await playAsOwner(browser, server, world, options);
    });
    afterEach(async () => {
      await page.evaluate('deepwick.open(undefined)');
      await world.stage({ type: 'teleport', player: 1, tile: CAMP_TILE });
      await page.until((view) => view.me.x === 0 && view.me.y < 0);
      expect(page.problems).toEqual([]);
    });
    afterAll(() => page.close());
  }

  const give = (items) => world.stage({ type: 'give', player: 1, items });
  const goal = (text) => page.getByLabel('Next goal').getByText(text).waitFor();
  const dialog = () => page.getByRole('dialog');
  const mapScale = async () => Number(await page.getByLabel('World map').getAttribute('data-units-per-pixel'));

  async function goUnderground() {
    await world.stage({ type: 'cave', tile: CAVE, radius: 4 }, { type: 'teleport', player: 1, tile: CAVE });
    await page.until((view) => view.me.y > 0);
  }

  describe('of a player on their way to a first lantern', () => {
    shareOnePage();

    test('crafts one pick for a double click', async () => {
      await give({ wood: 2, stone: 3 });
      await page.keyboard.press('KeyB');
      expect(await actionsSentBy(page, () => page.button('Craft Stone pick').dblclick())).toEqual(['craft']);
    });

    test("counts the stash's fuel toward a lantern, and names the flame to start from", async () => {
      await goal('Cut lodes of Coal');
      await world.stage({ type: 'give', items: { coal: 50 } });
      await goal('Coal ✓');
      await goal('From camp');
    });

    test('says why there is no journey to the Dig Front', async () => {
      await page.keyboard.press('KeyM');
      await page.getByText('No lit lantern is nearer').waitFor();
      expect(await page.button('To the Dig Front').isDisabled()).toBe(true);
    });

    test('says so when the map stops a recall', async () => {
      await goUnderground();
      await page.keyboard.press('KeyH');
      await page.keyboard.press('KeyM');
      await page.button('Stop the recall').click();
      await page.getByText('You stopped your recall').waitFor();
    });

    test('tells of health, being down, the fall and a lost connection in an open panel', async () => {
      await give({ tin: 1 });
      await goUnderground();
      await page.keyboard.press('KeyB');
      await world.stage({ type: 'health', player: 1, hp: 0 });
      await dialog().getByText('Health 0').waitFor();
      await dialog().getByText('You are down').waitFor();
      await page.evaluate("deepwick.act({ type: 'giveUp' })");
      await dialog().getByText('You fell').waitFor();
      await page.route(
        '**/api/join',
        (route) =>
          dialog()
            .getByText('Reconnecting')
            .waitFor()
            .then(() => route.continue()),
        { times: 1 },
      );
      await page.evaluate('deepwick.session.drop()');
      await page.waitForResponse('**/api/join');
      await page.until(() => deepwick.session.link.state === 'open');
    });

    test('puts a gravestone before the next lantern, and a stand before both', async () => {
      await goal('Fetch your bag');
      const hub = await page.see((view) => view.terrain.generator.level.hubs[0]);
      await give({ coal: 10 });
      await world.stage({ type: 'wick', hub: 0 }, { type: 'teleport', player: 1, tile: hub.tile + 1 });
      await page.button(/Light the lantern/).click();
      await goal('Defend the lantern');
    });
  });

  describe('by keyboard and mouse', () => {
    shareOnePage();

    test('stores one pile for two clicks, and moves no other under the pointer', async () => {
      await give({ tin: 5, iron: 5 });
      await page.keyboard.press('KeyB');
      const { x, y } = await page.button('Store Tin, 5').boundingBox();
      await page.button('Store Iron, 5').waitFor();
      await page.mouse.click(x + 20, y + 20);
      await page.button('Take Tin, 5').waitFor();
      expect(await actionsSentBy(page, () => page.mouse.click(x + 20, y + 20))).toEqual([]);
      expect(await page.button('Store Tin, 0').boundingBox()).toMatchObject({ x, y });
    });

    test('takes a stroke of a trackpad as one step, and a sideways one as none', async () => {
      const stroke = (target, delta) =>
        page.locator(target).evaluate((element, init) => {
          for (let event = 0; event < 20; event++) element.dispatchEvent(new WheelEvent('wheel', init));
        }, delta);
      await give({ torch: 1, wall: 1 });
      await page.button('Wall').waitFor();
      await stroke('.viewport', { deltaX: 9, deltaY: 3 });
      expect(await page.evaluate('deepwick.game.hands.held.value')).toBe('');
      await stroke('.viewport', { deltaY: 3 });
      await page.until((view) => view.me.held === 'torch');
      await page.keyboard.press('KeyM');
      const before = await mapScale();
      await stroke('.atlas canvas', { deltaX: 9, deltaY: 3 });
      await stroke('.atlas canvas', { deltaY: 3 });
      expect((await mapScale()) / before).toBeCloseTo(1.14, 1);
    });

    test('stops the digger when Command goes down, since macOS then reports no release', async () => {
      await page.keyboard.down('KeyD');
      await page.until((view) => view.me.x > 5);
      await page.keyboard.press('Meta');
      expect(await page.evaluate('deepwick.game.devices.read().walk')).toEqual({ x: 0, y: 0 });
      await page.keyboard.up('KeyD');
      // A step that is still on its way would move the digger after the journey back to camp.
      await page.until(() => deepwick.session.prediction.pending === 0);
    });

    test('rebinds a key, hands the old one to what had the new one, and remembers it', async () => {
      await page.keyboard.press('Escape');
      await page.button('Change Bag and crafting: B').click();
      await page.keyboard.press('KeyM');
      await page.button('Change Map and travel: B').waitFor();
      await page.reload();
      await page.settle();
      await page.keyboard.press('KeyM');
      await page.getByRole('heading', { name: 'Bag and crafting' }).waitFor();
      await page.evaluate("deepwick.open('menu')");
      await page.button('Reset the controls').click();
      await page.button('Yes, reset the controls').click();
      await page.button('Change Map and travel: M').waitFor();
    });

    test('grows to the chosen size, as far as the screen has room', async () => {
      const slotWidth = async () => (await page.button('Bare hands').boundingBox()).width;
      const before = await slotWidth();
      await page.keyboard.press('Escape');
      await page.getByLabel('Size of text and buttons').selectOption('200%');
      await page.button('Close').click();
      await hudSettled(page);
      expect(await slotWidth()).toBeGreaterThan(before * 1.2);
      expect(await layoutFaults(page)).toEqual([]);
      await page.keyboard.press('Escape');
      await page.getByLabel('Size of text and buttons').selectOption('100%');
    });

    test('revives on E while a vote is open, and shows its cost, its No votes and why it failed', async () => {
      const [proposer, downed] = [await world.join({ name: 'Flint' }), await world.join({ name: 'Shale' })];
      await world.stage(
        { type: 'give', items: content.balance.ritual.offering },
        { type: 'teleport', player: 3, tile: CAMP_TILE + 1 },
        { type: 'health', player: 3, hp: 0 },
      );
      proposer.session.act({ type: 'proposeRitual', bias: 1 });
      downed.session.act({ type: 'vote', yes: false });
      await page.getByText(/Ritual: 1 of 2 votes, 1 against.*\d+ Copper and \d+ Tin/).waitFor();
      await page.button(/Revive Shale/).waitFor();
      expect(await actionsSentBy(page, () => page.keyboard.press('KeyE'))).toEqual(['revive']);
      await page.keyboard.press('KeyB');
      await dialog().getByRole('button', { name: /No$/ }).click();
      await dialog().getByText('too many voted against it').waitFor();
    });

    test('prints no label of the map over another, and names crewmates who are off its edge', async () => {
      await world.stage(
        { type: 'cave', tile: CAVE + 300, radius: 1 },
        { type: 'teleport', player: 2, tile: CAVE + 300 },
      );
      await page.evaluate(`{
        const { fillText, putImageData } = CanvasRenderingContext2D.prototype;
        CanvasRenderingContext2D.prototype.putImageData = function (...all) { window.labels = []; putImageData.apply(this, all); };
        CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
          labels.push({ text, x, y, width: this.measureText(text).width, height: 12 });
          fillText.call(this, text, x, y);
        };
      }`);
      await page.keyboard.press('KeyM');
      await page.until(() => window.labels?.some(({ text, x }) => text === 'Flint' && x > 400));
      const labels = await page.evaluate('labels');
      await page.snap('map-labels');
      expect(labels.map(({ text }) => text)).toEqual(expect.arrayContaining(['You', 'Shale', 'Camp']));
      expect(labels.filter((label) => labels.some((other) => other !== label && overlaps(label, other)))).toEqual([]);
    });

    test('leaves Escape to an input method, and lets a line be finished before the victory', async () => {
      const keys = await page.context().newCDPSession(page);
      await page.keyboard.press('Enter');
      await keys.send('Input.imeSetComposition', { text: 'ひかり', selectionStart: 3, selectionEnd: 3 });
      await keys.send('Input.dispatchKeyEvent', {
        type: 'rawKeyDown',
        key: 'Escape',
        code: 'Escape',
        windowsVirtualKeyCode: 229,
      });
      await keys.send('Input.insertText', { text: '光' });
      await world.stage({ type: 'hub', hub: await page.see((view) => view.terrain.generator.level.heart), lit: true });
      await page.until(() => deepwick.waitingPanel === 'victory');
      await page.keyboard.type('!');
      await page.button('Send').click();
      await page.button('Dig on').waitFor();
      await page.until(() => deepwick.feed.lines.value.some(({ text }) => text === '光!'));
    });

    test('keeps its numbers true after the browser has translated the page', async () => {
      await goUnderground();
      await page.evaluate(`{
        const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), nodes = [];
        while (walker.nextNode()) nodes.push(walker.currentNode);
        for (const node of nodes) node.replaceWith(Object.assign(document.createElement('font'), { textContent: node.data.toUpperCase() }));
      }`);
      await world.stage({ type: 'health', player: 1, hp: 37 });
      await page.getByText(/^Health 3\d$/).waitFor();
      expect(await page.locator('.goal h2').textContent()).toBe('THE HEART IS LIT');
    });
  });

  describe('on an upright phone', () => {
    shareOnePage(UPRIGHT_PHONE);

    async function drag(...paths) {
      const screen = await page.context().newCDPSession(page);
      const touch = (type, touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
      await touch(
        'touchStart',
        paths.map(([from], id) => ({ id, ...from })),
      );
      await touch(
        'touchMove',
        paths.map(([, to], id) => ({ id, ...to })),
      );
      await touch('touchEnd', []);
    }

    test('presses no prompt for a drag, whether it starts on a pad or on the prompt', async () => {
      const hub = await page.see((view) => view.terrain.generator.level.hubs[0]);
      await give({ coal: 10 });
      await world.stage({ type: 'wick', hub: 0 }, { type: 'teleport', player: 1, tile: hub.tile + 1 });
      const prompt = page.button(/Light the lantern/);
      for (const start of [prompt, page.locator('.pad').first()]) {
        const { x, y, width, height } = await start.boundingBox();
        const middle = { x: x + width / 2, y: y + height / 2 };
        expect(await actionsSentBy(page, () => drag([middle, { ...middle, x: middle.x - 25 }]))).toEqual([]);
      }
    });

    test('gives each marker a name of its own', async () => {
      await give({ bronze_pick: 1 });
      await world.stage({ type: 'hub', hub: 1, lit: false });
      const hub = await page.see((view) =>
        view.terrain.generator.level.hubs.findLast(({ band }, _, all) => band > all[0].band),
      );
      await world.stage(
        { type: 'cave', tile: hub.tile - 30, radius: 1 },
        { type: 'teleport', player: 1, tile: hub.tile - 30 },
      );
      await page.until((view) => view.me.y > 2000);
      await hudSettled(page);
      const names = await page.locator('.marker.pointing').allTextContents();
      expect(names).toEqual([
        expect.stringMatching(/^\w+ \w+$/),
        expect.stringMatching(/^(Cutter|Keeper|Mason|Gloamer) lantern$|The Heart/),
      ]);
    });

    test('splits a pile', async () => {
      await give({ tin: 8 });
      await page.button('Bag and crafting').tap();
      await page.button('Half').tap();
      await page.button('Store Tin, 8').tap();
      await page.until((view) => view.stash.get('tin') === 4);
    });

    test('zooms the map by a pinch, which pings nothing', async () => {
      await page.button('Map and travel').tap();
      const before = await mapScale();
      const pinch = () =>
        drag(
          [
            { x: 115, y: 200 },
            { x: 155, y: 200 },
          ],
          [
            { x: 275, y: 200 },
            { x: 235, y: 200 },
          ],
        );
      expect(await actionsSentBy(page, pinch)).toEqual([]);
      expect(await mapScale()).toBeCloseTo(before * 2);
    });

    test('scrolls an answer into sight in a long Crew screen', async () => {
      for (let index = 0; index < 7; index++) await world.join({ name: `Digger ${index}` });
      await page.button('Crew and invite').tap();
      const isInSight = (element) => {
        const [box, body] = [element, element.closest('.body')].map((each) => each.getBoundingClientRect());
        return box.top >= body.top && box.bottom <= body.bottom;
      };
      await dialog().getByText('Digger 6').first().waitFor();
      const pressAtLowerEdge = (button) => {
        button.scrollIntoView({ block: 'end' });
        button.click();
      };
      await page.button('More').last().tap();
      await page.button('New link').evaluate(pressAtLowerEdge);
      expect(await page.getByLabel('Private link').evaluate(isInSight)).toBe(true);
      await page.button('Delete the world').evaluate(pressAtLowerEdge);
      expect(await page.button('Yes, delete the world').evaluate(isInSight)).toBe(true);
    });
  });

  describe('of a scattered crew', () => {
    shareOnePage({ viewport: { width: 1280, height: 720 } });

    test('shows on the depth strip how far each has come, and which bands have a lit lantern', async () => {
      const strip = page.getByRole('img', { name: /of the way to the Heart/ });
      const { hubs, heart } = await page.see(({ terrain: { generator } }) => generator.level);
      await world.join({ name: 'Flint' });
      await world.stage(
        { type: 'hub', hub: 0, lit: true },
        { type: 'cave', tile: hubs[heart].tile + 200, radius: 1 },
        { type: 'teleport', player: 1, tile: hubs[heart].tile + 200 },
      );
      await page.getByRole('img', { name: /^(99|100)% of the way/ }).waitFor();
      expect({
        bands: await strip.locator('span').count(),
        litBands: await strip.locator('.lit').count(),
        own: await strip.locator('i.own').evaluate(({ style }) => style.left),
        crewmate: await strip.locator('i:not(.own)').evaluate(({ style }) => style.left),
      }).toEqual({ bands: 6, litBands: 1, own: expect.stringMatching(/^(99|100)%$/), crewmate: '0%' });
    });

    test('points from the edge to four places at most, and on a phone to two', async () => {
      for (let index = 0; index < 6; index++) await world.join({ name: `Digger ${index}` });
      await goUnderground();
      const pointing = page.locator('.marker.pointing');
      await pointing.nth(5).waitFor({ state: 'attached' });
      const shown = () => pointing.filter({ visible: true }).count();
      await expect.poll(shown, { timeout: PATIENCE_MS }).toBe(4);
      await page.setViewportSize(UPRIGHT_PHONE.viewport);
      await expect.poll(shown, { timeout: PATIENCE_MS }).toBe(2);
    });
  });

  test('in a fight offers no torch to take, and points to the last enemies of a surge', async () => {
    world = await server.createWorld({ difficulty: 'normal' });
    page = await playAsOwner(browser, server, world, { ...UPRIGHT_PHONE });
    const { tile, r } = await page.see((view) => view.terrain.generator.level.hubs[1]);
    const goTo = (to) => world.stage({ type: 'teleport', player: 1, tile: to });
    await world.stage(
      { type: 'hub', hub: 1, lit: false },
      { type: 'wick', hub: 1 },
      { type: 'torch', tile: tile + 1 },
      { type: 'give', player: 1, items: { coal: 50 } },
      { type: 'health', player: 1, hp: 60_000 },
    );
    await goTo(tile + 1);
    await page.button(/Take torch/).waitFor();
    await page.button(/^Light/).tap();
    await page.getByText(/Slay the last of them|Clear the nest/).waitFor();
    await page.button(/Take torch/).waitFor({ state: 'hidden' });

    const rim = Math.floor(r / TILE_SIZE);
    let side = 1;
    await until(async () => {
      side = -side;
      await goTo(tile + side * rim);
      await page.waitForTimeout(600);
      return page.getByText('Straggler').isVisible();
    }, 'a marker for the stragglers');
    await page.snap('straggler');
    await page.close();
  });

  test('tells a browser that is too old so, in place of the game', async () => {
    const old = await openPage(browser, 'about:blank');
    await old.addInitScript('delete Array.prototype.toSorted');
    await old.goto(server.url);
    await old.getByRole('heading', { name: 'This browser is too old for Deepwick' }).waitFor();
    expect(await old.getByLabel('Your name').count()).toBe(0);
  });
});
