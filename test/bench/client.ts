import { setTimeout as sleep } from 'node:timers/promises';
import { SCENARIOS } from '../../server/loadtest/scenarios/built-in.ts';
import { tileAtColumn } from '../../shared/hex/tile.ts';
import { launchBrowser, playAsGuest, playAsOwner, runInBrowser } from '../support/browser.ts';
import { startServer } from '../support/server.ts';
import { median, show } from './report.ts';

const WINDOW = { isDrawn: true, viewport: { width: 1280, height: 720 } };

async function redraw(browser) {
  const rounds = await runInBrowser(browser, 'test/bench/redraw.ts', 'measureRedraw()');
  const [baseline, whole, dig] = [0, 1, 2].map((index) => median(rounds.map((round) => round[index])));
  show('A chunk from a string-keyed map (the baseline)', baseline, 'ms');
  show(`Building a whole chunk (${whole.toFixed(2)} ms), times faster`, baseline / whole, 'x', { atLeast: 5 });
  show(`Redrawing after a dig (${dig.toFixed(3)} ms), times faster`, baseline / dig, 'x', { atLeast: 20 });
}

/** Every callback of each frame is timed, and the display's updates that follow from it, not the game's own alone. */
function watchFrames(page, seconds) {
  return page.evaluate(`new Promise((resolve) => {
    const [frames, request] = [[], requestAnimationFrame];
    window.requestAnimationFrame = (callback) => request(async (time) => {
      const startMs = performance.now();
      callback(time);
      for (let turn = 0; turn < 4; turn++) await 0;
      if (frames.at(-1)?.time !== time) frames.push({ time, ms: 0 });
      Object.assign(frames.at(-1), { ms: frames.at(-1).ms + performance.now() - startMs, calls: deepwick.game.viewport.renderer.info.render.calls });
    });
    setTimeout(() => { window.requestAnimationFrame = request; resolve(frames); }, ${seconds * 1000});
  })`);
}

/** The CPU time of each frame's callback. Drawing in software fills every core, so a frame also waits for one. */
async function traceFrames(browser, page, seconds) {
  await browser.startTracing(page, { categories: ['devtools.timeline'] });
  await sleep(seconds * 1000);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  return traceEvents.filter(({ name, tdur }) => name === 'FireAnimationFrame' && tdur).map(({ tdur }) => tdur / 1000);
}

const p95 = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length * 0.95)];

async function crowd(browser, server) {
  const world = await server.createWorld({ difficulty: 'normal' });
  const page = await playAsOwner(browser, server, world, { ...WINDOW, stored: { quality: 'low' } });
  await sleep(3000);
  show('Frames a second at the lowest quality, at camp', (await watchFrames(page, 8)).length / 8, 'fps', {
    atLeast: 20,
  });
  await world.stage(
    { type: 'hub', hub: 4, lit: true },
    { type: 'teleport', player: 1, tile: await page.see((view) => view.terrain.generator.level.hubs[4].tile + 3) },
  );
  await page.settle();
  await sleep(2000);
  show('The same in a cavern', (await watchFrames(page, 8)).length / 8, 'fps', { atLeast: 20 });

  const bots = await Promise.all(Array.from({ length: 7 }, () => world.join()));
  await world.stage(
    ...SCENARIOS.fight.stage({ players: [1, ...bots.map(({ view }) => view.me.id)], view: bots[0].view, enemies: 100 }),
  );
  for (const [index, bot] of bots.entries()) bot.behaviour = SCENARIOS.fight.behaviour(index, 0);
  await page.until((view) => view.enemies.size === 100);
  await sleep(10_000);
  const frames = await watchFrames(page, 20);
  await page.snap('crowd');
  show('8 players and 100 enemies: draw calls', Math.max(...frames.map(({ calls }) => calls)), '', { atMost: 60 });
  show('  script time per frame, p50', median(frames.map(({ ms }) => ms)), 'ms');
  show('  script time per frame, p95', p95(frames.map(({ ms }) => ms)), 'ms', { atMost: 4 });
  show('  the same without the waits for a core', p95(await traceFrames(browser, page, 10)), 'ms');
  show('  frames a second', frames.length / 20, 'fps', { atLeast: 20 });
  await Promise.all([page.close(), ...bots.map((bot) => bot.leave())]);
}

async function bytesBeforeFirstDig(browser, server, options) {
  const world = await server.createWorld();
  const page = await playAsGuest(browser, `${server.url}#world=${world.id}&invite=${world.invite}`, 'Guest', options);
  await page.dig(tileAtColumn(1, 0));
  return page
    .evaluate('performance.getEntries().reduce((sum, { transferSize = 0 }) => sum + transferSize, 0)')
    .finally(() => page.close());
}

/** A browser takes brotli only over HTTPS or from its own machine, so a friend on the same network gets gzip. */
async function download(browser, server) {
  const gzipped = await bytesBeforeFirstDig(browser, server, { extraHTTPHeaders: { 'accept-encoding': 'gzip' } });
  show('Downloaded before the first dig, with gzip', gzipped / 1000, 'KB', { atMost: 400 });
  show('  with brotli', (await bytesBeforeFirstDig(browser, server)) / 1000, 'KB');
}

/** It goes in hops of a few tiles: on foot, 200 chunks take twenty minutes. */
async function journey(browser, server) {
  const world = await server.createWorld();
  await world.stage({ type: 'tunnels', tiles: 400_000 });
  const page = await playAsOwner(browser, server, world, { isDrawn: true, viewport: { width: 640, height: 400 } });
  const inspector = await page.context().newCDPSession(page);
  const visited = new Set();
  const hop = async (column, row) => {
    await world.stage({ type: 'teleport', player: 1, tile: tileAtColumn(column, row) });
    await page.until((view, x) => Math.abs(view.me.x - x) < 100, column * 32);
    await page.settle();
    for (const chunk of await page.evaluate('[...deepwick.game.terrain.chunks.manifest.chunks.keys()]'))
      visited.add(chunk);
  };
  const lap = async (rows) => {
    for (const row of rows) for (let column = -600; column <= 600; column += 20) await hop(column, row);
    await hop(0, 303);
    await inspector.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize = 0 } = await inspector.send('Runtime.getHeapUsage');
    const { geometries, textures } = await page.evaluate('deepwick.game.viewport.renderer.info.memory');
    return {
      // Each model gets one geometry when it is first seen, which may be in any lap.
      geometries:
        geometries -
        (await page.evaluate('Object.values(deepwick.game.figures).flatMap((layer) => layer.children).length')),
      textures,
      heap: (usedSize + backingStorageSize) / 1e6,
    };
  };
  // The first lap compiles the code.
  const before = await lap([123, 243, 363]);
  visited.clear();
  const after = await lap([103, 203, 403]);
  show('Chunks streamed in and out', visited.size, '', { atLeast: 200 });
  for (const name of ['geometries', 'textures']) show(`  ${name} after`, after[name], '', { atMost: before[name] });
  show('  heap before', before.heap, 'MB');
  show('  heap after', after.heap, 'MB', { atMost: before.heap * 1.05 });
}

export async function client() {
  const [server, browser] = [await startServer(), await launchBrowser([], { compositesOnCard: true })];
  for (const part of [redraw, download, crowd, journey]) await part(browser, server);
}
