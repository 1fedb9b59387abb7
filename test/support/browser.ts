import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { centreOf } from '../../shared/hex/plane.ts';
import { onCleanup } from './server.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

const onPath = (names) =>
  (process.env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
const firstOf = (paths) => paths.find((path) => path !== undefined && existsSync(path));

const CHROMIUM = firstOf([
  process.env.CHROMIUM_PATH,
  ...onPath(NAMES),
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
]);
/** It has no window to draw, so a page costs a tenth as much to open. It also has no back/forward cache. */
const HEADLESS_SHELL = firstOf([process.env.CHROMIUM_PATH, ...onPath(['chromium-headless-shell']), CHROMIUM]);

/** How long a page is waited for. A shorter time makes a failing test end sooner. */
export const PATIENCE_MS = Number(process.env.PATIENCE_SECONDS ?? 60) * 1000;

/** Under CI a missing browser fails the tests instead. */
export const noBrowser = CHROMIUM === undefined && !process.env.CI;
if (noBrowser) console.warn('Skipping the browser tests: no Chromium was found. Set CHROMIUM_PATH to run them.');

/** Putting the page together through the emulated graphics card too costs several times as much, and only the benchmark does. */
export async function launchBrowser(more = [], { compositesOnCard = false, keepsLeftPages = false } = {}) {
  if (CHROMIUM === undefined) throw new Error('no Chromium was found');
  const args = [
    '--use-angle=swiftshader',
    '--enable-unsafe-swiftshader',
    ...(compositesOnCard ? [] : ['--disable-gpu-compositing']),
    '--disable-quic',
    '--no-first-run',
    '--no-proxy-server',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ];
  const browser = await chromium.launch({
    executablePath: keepsLeftPages ? CHROMIUM : HEADLESS_SHELL,
    ignoreDefaultArgs: keepsLeftPages ? ['--disable-back-forward-cache'] : [],
    args: [...args, ...more],
  });
  onCleanup(() => browser.close());
  return browser;
}

export function closePages(browser) {
  return Promise.all(browser.contexts().map((context) => context.close()));
}

/** Compiling shaders and drawing in software are most of a page's cost, so by default it gets a context that does neither. */
function drawNothing() {
  const { getContext } = HTMLCanvasElement.prototype;
  const GL = WebGL2RenderingContext;
  const parameters = {
    [GL.VERSION]: 'WebGL 2.0',
    [GL.RENDERER]: 'SwiftShader',
    [GL.MAX_TEXTURE_SIZE]: 8192,
    [GL.VIEWPORT]: [0, 0, 1, 1],
    [GL.SCISSOR_BOX]: [0, 0, 1, 1],
  };
  const answers = {
    getParameter: (name) => parameters[name] ?? 16,
    getProgramParameter: (_, name) => Number(name === GL.LINK_STATUS),
    getShaderPrecisionFormat: () => ({ precision: 23 }),
    getExtension: () => null,
    getProgramInfoLog: () => '',
    getShaderInfoLog: () => '',
  };
  const anything = () => ({});
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    if (kind !== 'webgl2') return getContext.call(this, kind, options);
    return new Proxy({}, { get: (_, name) => answers[name] ?? GL[name] ?? anything });
  };
  window.requestAnimationFrame = (frame) => setTimeout(() => frame(performance.now()), 50);
  window.cancelAnimationFrame = (id) => clearTimeout(id);
}

/** The frames are run slowly, and drawn only while a screenshot is taken. */
function drawOnDemand() {
  const { prototype } = WebGL2RenderingContext;
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced', 'clear']) {
    const draw = prototype[name];
    prototype[name] = function (...args) {
      if (window.isWatched) draw.apply(this, args);
    };
  }
  window.requestAnimationFrame = (frame) => setTimeout(() => frame(performance.now()), 100);
  window.cancelAnimationFrame = (id) => clearTimeout(id);
}

async function screenshotOf(page, options) {
  await page.evaluate(
    'window.isWatched = true; new Promise((shown) => requestAnimationFrame(() => requestAnimationFrame(shown)))',
  );
  return page.screenshot(options).finally(() => page.evaluate('window.isWatched = false'));
}

/** A page in a profile of its own. With `isSeen` its picture can be looked at, and with `isDrawn` it draws every frame. */
export async function openPage(browser, url, { stored = {}, isDrawn = false, isSeen = false, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 800, height: 540 }, ...options });
  await context.addInitScript(
    ([origin, entries]) => {
      if (location.origin !== origin) return;
      for (const [name, value] of entries) localStorage[`deepwick.${name}`] ??= JSON.stringify(value);
    },
    [new URL(url).origin, Object.entries(stored)],
  );
  // tsx, which runs the benchmark, puts calls of this into the functions that are sent to the page.
  await context.addInitScript('window.__name = (named) => named');
  if (!isDrawn) await context.addInitScript(isSeen || process.env.SCREENSHOTS ? drawOnDemand : drawNothing);
  return openTab(context, url);
}

/** `problems` collects what its console complains of. */
export async function openTab(context, url) {
  const page = await context.newPage();
  const problems = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => problems.push(error.stack));
  page.on('console', (message) => {
    // Software rendering says this of every screenshot.
    const isDriverNote = /GPU stall due to ReadPixels/.test(message.text());
    if (['error', 'warning'].includes(message.type()) && !isDriverNote) problems.push(message.text());
  });
  await page.goto(url);

  /** `read` runs in the page, on the game's view. */
  const expression = (read, arg) => `(${read})(window.deepwick.session.view, ${JSON.stringify(arg)})`;
  const see = (read, arg) => page.evaluate(expression(read, arg));
  return Object.assign(page, {
    problems,
    see,
    async until(read, arg) {
      for (
        const endMs = performance.now() + PATIENCE_MS;
        !(await page.evaluate(`!!(window.deepwick && ${expression(read, arg)})`));
      ) {
        if (performance.now() > endMs) throw new Error(`never came true: ${read} ${problems}`);
        await page.waitForTimeout(40);
      }
    },
    button: (name) => page.getByRole('button', { name, exact: typeof name === 'string' }),
    /** Until the picture has caught up with the game. */
    async settle() {
      await page.until(() => true);
      const frames = await page.evaluate('deepwick.game.timing.frames');
      await page.until(
        (_, since) => deepwick.game.timing.frames > since + 3 && deepwick.game.terrain.chunks.manifest.isReady,
        frames,
      );
    },
    async pointAt(tile) {
      await page.settle();
      const { x, y } = await page.see(
        (view, [at, tile]) => deepwick.game.viewport.project(at, view.terrain.isOpen(tile) ? 0 : 17),
        [centreOf(tile), tile],
      );
      await page.mouse.move(x, y);
      await page.until((_, tile) => deepwick.game.hands.aim.pointed === tile, tile);
    },
    async dig(tile) {
      await page.pointAt(tile);
      await page.mouse.down();
      await page.until((view, tile) => view.terrain.isOpen(tile), tile);
      await page.mouse.up();
    },
    /** Only when SCREENSHOTS names a folder. */
    async snap(name) {
      if (process.env.SCREENSHOTS) await screenshotOf(page, { path: join(process.env.SCREENSHOTS, `${name}.png`) });
    },
  });
}

/** The owner has dug and cut before, unless `stored` says otherwise, so no lesson hides the goal. */
export async function playAsOwner(browser, server, world, { stored, ...options } = {}) {
  const worlds = [{ id: world.id, name: 'Test world', key: world.owner.key, playerName: 'Owner' }];
  const page = await openPage(browser, `${server.url}#world=${world.id}`, {
    ...options,
    stored: { worlds, hasDug: true, hasCut: true, ...stored },
  });
  await page.settle();
  return page;
}

export async function playAsGuest(browser, link, name, options = {}) {
  const page = await openPage(browser, link, options);
  await page.getByLabel('Your name').fill(name);
  await page.button('Join the crew').click();
  await page.settle();
  return page;
}

/** Bundles a module into a blank page, and gives the value of an expression there. */
export async function runInBrowser(browser, file, expression) {
  const { outputFiles } = await build({
    entryPoints: [file],
    bundle: true,
    write: false,
    define: { 'process.env.NODE_ENV': '"production"' },
  });
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  return page.evaluate(expression).finally(() => page.close());
}

export async function pixelsOf(page, clip) {
  return PNG.sync.read(await screenshotOf(page, { clip }));
}

/** The types of the actions that the page sends while `play` runs. */
export async function actionsSentBy(page, play) {
  await page.evaluate(`{
    const { session } = deepwick, { act } = Object.getPrototypeOf(session);
    window.sent = [];
    session.act = (action) => { sent.push(action.type); act.call(session, action); };
  }`);
  await play();
  return page.evaluate('sent');
}

/**
 * Presses the spot where a button is now, and lets the page and the server answer each press before the next. The
 * events are stamped 200 ms apart, however long that takes on a busy machine.
 */
export async function pressRapidly(page, button, times, by = 'mouse') {
  await button.scrollIntoViewIfNeeded();
  const box = await button.boundingBox();
  const at = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const input = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  for (let press = 0; press < times; press++) {
    const timestamp = start + press * 0.2;
    for (const type of by === 'mouse' ? ['mousePressed', 'mouseReleased'] : [])
      await input.send('Input.dispatchMouseEvent', { type, ...at, button: 'left', clickCount: press + 1, timestamp });
    for (const [type, touchPoints] of by === 'touch' ? Object.entries({ touchStart: [at], touchEnd: [] }) : [])
      await input.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp });
    await page.evaluate('window.deepwick?.session.fetchRecord()');
    if (await page.evaluate('"deepwick" in window')) await page.settle();
  }
}
