import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { tileAtColumn } from '../../shared/hex/tile.ts';
import { launchBrowser, noBrowser, openPage, pixelsOf, playAsOwner } from '../support/browser.ts';
import { cleanUp, startServer, until } from '../support/server.ts';

const HIDDEN_MS = Number(process.env.HIDDEN_SECONDS ?? 7) * 1000;

/** Counts what is started on the page's audio. In the meadow the drone is noise, and the harp alone is a triangle. */
function listen() {
  const { start } = OscillatorNode.prototype;
  window.heard = { sine: 0, triangle: 0 };
  OscillatorNode.prototype.start = function (at) {
    heard[this.type]++;
    window.audio = this.context;
    start.call(this, at);
  };
}

describe.skipIf(noBrowser)('the page', () => {
  let [server, browser, page] = [];
  beforeAll(async () => {
    [server, browser] = [await startServer(), await launchBrowser()];
  });
  afterEach(() => page.close());
  afterAll(cleanUp);

  async function start(options) {
    const world = await server.createWorld();
    page = await playAsOwner(browser, server, world, options);
    return world;
  }

  test('does not move the player while they type, and shows a name or a line of HTML as text', async () => {
    const world = await start();
    const html = '<img src=x onerror=f()>';
    const mate = await world.join({ name: html });
    const heard = [];
    mate.session.onEvent(({ text }) => text && heard.push(text));
    const before = await page.see(({ me }) => [me.x, me.y]);
    await page.keyboard.press('Enter');
    await page.keyboard.type('wasd bmc ddd', { delay: 80 });
    await page.keyboard.press('Enter');
    mate.session.act({ type: 'chat', text: '<b>bold</b>' });
    await page.getByRole('log').getByText(`${html}: <b>bold</b>`).waitFor();
    await until(() => heard.includes('wasd bmc ddd'));
    await page.keyboard.press('KeyC');
    await page.getByRole('dialog').getByText(html, { exact: true }).waitFor();
    expect(await page.see(({ me }) => [me.x, me.y])).toEqual(before);
    expect(await page.locator('img').count()).toBe(0);
    expect(page.problems).toEqual([]);
  });

  test('walks by the same keys on a French keyboard, and names them as printed', async () => {
    await start({ stored: { hasDug: false } });
    const keys = await page.context().newCDPSession(page);
    for (const [code, key, hasMoved] of [
      ['KeyW', 'z', ({ me }) => me.y < -70],
      ['KeyA', 'q', ({ me }) => me.x < -50],
    ]) {
      await keys.send('Input.dispatchKeyEvent', { type: 'keyDown', code, key, text: key });
      await page.until(hasMoved);
      await keys.send('Input.dispatchKeyEvent', { type: 'keyUp', code, key });
    }
    await page.getByText('Walk with ZQSD').waitFor();
  });

  test('is right at once on return, after minutes without a frame or a timer', {
    timeout: HIDDEN_MS + 120_000,
  }, async () => {
    const world = await start();
    const tile = tileAtColumn(3, 2);
    await page.keyboard.down('KeyA');
    await page.until((view) => view.me.x < -40);
    // As a browser treats a hidden tab: no frames, throttled timers, and a clock that runs on.
    await page.evaluate(`{
      window.held = [];
      window.request = requestAnimationFrame;
      window.requestAnimationFrame = (callback) => held.push(callback);
      Object.defineProperty(document, 'hidden', { value: true, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }`);
    const inspector = await page.context().newCDPSession(page);
    await page.until(() => held.length > 0 && deepwick.session.prediction.pending === 0);
    const x = await page.see(({ me }) => me.x);
    await inspector.send('Debugger.enable');
    await inspector.send('Debugger.pause');
    await world.stage({ type: 'cave', tile, radius: 2 }, { type: 'hub', hub: 0, lit: true });
    await new Promise((resolve) => setTimeout(resolve, HIDDEN_MS));
    await inspector.send('Debugger.resume');
    await page.until((view) => view.lanterns[0] === 3);
    const first = await page.evaluate(`{
      const now = performance.now.bind(performance);
      performance.now = () => now() + 300000;
      delete document.hidden;
      window.requestAnimationFrame = request;
      for (const callback of held) callback();
      const { session } = deepwick;
      ({ x: session.playerPosition(1, {}).x, isDug: session.view.terrain.isOpen(${tile}), link: session.link.state, pending: session.prediction.pending });
    }`);
    expect(first).toMatchObject({ x, isDug: true, link: 'open' });
    expect(first.pending, 'inputs sent for the time away').toBeLessThanOrEqual(1);
    await page.settle();
    expect(await page.evaluate('deepwick.session.audit()')).toBe(true);
    expect(page.problems).toEqual([]);
  });

  test.each([
    [390, 844],
    [844, 390],
  ])('is played by touch on a phone of %i by %i', async (width, height) => {
    const world = await start({ viewport: { width, height }, hasTouch: true, isMobile: true });
    const screen = await page.context().newCDPSession(page);
    const touch = (type, touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
    const fingers = (drop) => [0.2, 0.8].map((share, id) => ({ id, x: width * share, y: height * 0.62 + drop }));
    await touch('touchStart', fingers(0));
    await page.waitForTimeout(200);
    await touch('touchMove', fingers(60));
    await page.until((view) => view.me.y > 60);
    await page.snap(`phone-${width}`);
    await touch('touchEnd', []);
    await world.stage({ type: 'give', player: 1, items: { coal: 2 } });
    await page.button('Bag and crafting').tap();
    await page.button('Craft Torch').tap();
    await page.until((view) => view.me.bag.get('torch') === 1);
    await page.snap(`phone-bag-${width}`);
    await page.button('Close').tap();
    await page.button('Torch').tap();
    await touch('touchStart', fingers(0).slice(1));
    await page.waitForTimeout(200);
    await touch('touchMove', fingers(-60).slice(1));
    await page.settle();
    await touch('touchEnd', []);
    await page.until((view) => !view.me.bag.has('torch'));
    expect(page.problems).toEqual([]);
  });

  test('is played with a gamepad, menus too', async () => {
    const world = await start();
    await page.evaluate(
      `window.pad = { mapping: 'standard', axes: [0, 1, 0, 0], buttons: Array.from({ length: 17 }, (_, at) => ({ pressed: at === 7 })) }; navigator.getGamepads = () => [null, pad]; 0`,
    );
    await page.until((view) => view.me.y > 20);
    await page.evaluate('pad.axes[1] = 0; pad.buttons[7].pressed = false');
    await world.stage(
      { type: 'teleport', player: 1, tile: tileAtColumn(0, -2) },
      { type: 'give', player: 1, items: { wood: 2, stone: 3 } },
    );
    await page.until((view) => view.me.bag.has('wood'));
    for (const button of [3, 13, 0, 1]) {
      for (const pressed of [true, false])
        await page.evaluate(`pad.buttons[${button}].pressed = ${pressed}`).then(page.settle);
    }
    await page.until((view) => view.me.tool === 'stone_pick' && deepwick.panel.value === undefined);
  });

  test('keeps its settings, shows the debug overlay, steps its quality down, and draws again after losing its context', async () => {
    await start({ isSeen: true });
    await page.keyboard.press('Escape');
    await page.getByLabel('Reduced motion').check();
    await page.getByLabel('Volume').fill('0.2');
    await page.snap('menu');
    expect(await page.getByLabel('Quality').textContent()).toContain('automatic (low)');
    await page.reload();
    await page.settle();
    await page.keyboard.press('F3');
    await page.getByText(/draw calls[\s\S]*ping[\s\S]*dirty[\s\S]*pressure/).waitFor();
    await page.snap('debug');
    await page.evaluate(
      "window.loser = deepwick.game.viewport.renderer.getContext().getExtension('WEBGL_lose_context'); loser.loseContext()",
    );
    await page.getByText('The graphics were reset').waitFor();
    await page.evaluate('loser.restoreContext()');
    await page.getByText('The graphics were reset').waitFor({ state: 'detached' });
    await page.settle();
    const [red, green] = (await pixelsOf(page, { x: 400, y: 20, width: 1, height: 1 })).data;
    expect(await page.locator('main.calm').count()).toBe(1);
    expect(green).toBeGreaterThan(Math.max(red, 80));

    // It passes for a real graphics card, but is as slow as the software that it is.
    await page.addInitScript(`{
      const { getContext } = HTMLCanvasElement.prototype, { getParameter } = WebGL2RenderingContext.prototype, request = requestAnimationFrame;
      HTMLCanvasElement.prototype.getContext = function (kind, options) { return getContext.call(this, kind, { ...options, failIfMajorPerformanceCaveat: false }); };
      WebGL2RenderingContext.prototype.getParameter = function (name) { return name === 0x9246 ? 'A card' : getParameter.call(this, name); };
      window.requestAnimationFrame = (callback) => request(() => setTimeout(callback, 40));
    }`);
    await page.reload();
    await page.until(() => true);
    await page.keyboard.press('F3');
    for (const quality of ['medium', 'low']) await page.getByText(`ms, ${quality}`).waitFor();
  });

  test('plays the ambience, and the music waits for its own slider', async () => {
    await start({ stored: { musicVolume: 0 } });
    await page.addInitScript(listen);
    await page.reload();
    await page.settle();
    await page.keyboard.press('Escape');
    await page.until(() => heard.sine > 0 && audio.currentTime > 1);
    expect(await page.evaluate('heard.triangle')).toBe(0);
    await page.getByLabel('Music').fill('0.5');
    await page.until(() => heard.triangle > 0);
    await page.snap('volumes');
    expect(page.problems).toEqual([]);
  });

  test('says so without WebGL2, and when an invite is wrong', async () => {
    page = await openPage(browser, `${server.url}#world=aaaaaaaaaaaa&invite=wrong`);
    await page.getByText('This invite does not work').waitFor();
    await page.snap('refused');
    await page.addInitScript(
      "{ const { getContext } = HTMLCanvasElement.prototype; HTMLCanvasElement.prototype.getContext = function (kind) { return kind === '2d' ? getContext.call(this, kind) : null; }; }",
    );
    await page.reload();
    await page.getByText('Deepwick needs WebGL2').waitFor();
  });

  test('/wfc-debug draws a level of 50 chunks, and no seam lets a loud background through', async () => {
    page = await openPage(browser, `${server.url}wfc-debug?seed=7&columns=5&rows=10&loud=1&trees=0`, {
      isDrawn: true,
      viewport: { width: 1000, height: 900 },
      stored: { quality: 'medium' },
    });
    await page.getByText('50 chunks').waitFor();
    await page.snap('wfc');
    const loudIn = async (clip) =>
      (await pixelsOf(page, clip)).data.filter((red, at, data) => at % 4 === 0 && red > 200 && data[at + 1] < 80)
        .length;
    expect(await loudIn({ x: 900, y: 400, width: 50, height: 50 })).toBe(2500);
    expect(await loudIn({ x: 370, y: 140, width: 260, height: 620 })).toBe(0);
    await page.mouse.move(500, 450);
    await page.mouse.wheel(0, -1400);
    await expect.poll(() => loudIn({ x: 260, y: 0, width: 740, height: 900 }), { timeout: 20_000 }).toBe(0);
    expect(page.problems).toEqual([]);
  });
});
