// Films docs/trailer.webp: bots play a game, and the page shows its richest cut and its busiest stand from the recording.
// It needs ffmpeg, and Chromium at CHROMIUM_PATH or /usr/bin/chromium-headless-shell.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Browser, chromium } from 'playwright-core';
import { version } from '../package.json';
import { readRecording } from '../server/recording/file.ts';
import { Playback } from '../server/recording/playback.ts';
import { clearChanges } from '../server/world/changes.ts';
import { ticksIn } from '../shared/game/time.ts';
import { centreOf } from '../shared/hex/plane.ts';
import { TILE_SIZE } from '../shared/hex/tile.ts';
import { readLink } from '../shared/protocol/links.ts';
import type { PlaybackChange } from '../shared/protocol/socket/replay.ts';

const GAME = ['--seed', '1', '--players', '4', '--ticks', '9000'];
const FRAMES_PER_SECOND = 12.5;
const FRAME_MS = 1000 / FRAMES_PER_SECOND;
/** Played before a scene and not filmed, so that the camera and the light have settled. */
const SETTLE_SECONDS = 2;
const NEAR = 7 * TILE_SIZE;

/** Some seconds around a cut, as the player who made it saw them. */
interface Scene {
  before: number;
  after: number;
  position: number;
  player: number;
  score: number;
}

function findScenes(file: string): Scene[] {
  const cut = { before: 3.2, after: 1.4, position: 0, player: 0, score: 0 };
  const stand = { before: 3.6, after: 2.4, position: 0, player: 0, score: 0 };
  const playback = new Playback(readRecording(readFileSync(file), version));
  while (playback.step() !== undefined) {
    const { world, position } = playback;
    for (const { player, event } of world.changes.privateEvents) {
      const me = world.crew.get(player);
      if (event.type !== 'cut' || me === undefined) continue;
      const near = (things: Iterable<{ x: number; y: number }>): number =>
        [...things].filter(({ x, y }) => Math.hypot(x - me.x, y - me.y) < NEAR).length;
      const [friends, enemies] = [
        near(world.crew.values()),
        near([...world.enemies.values()].map(({ to }) => centreOf(to))),
      ];
      const [scene, score] =
        world.stands.size > 0 ? [stand, friends * enemies] : [cut, enemies > 0 ? 0 : friends * event.lodes];
      if (score > scene.score) Object.assign(scene, { position, player, score });
    }
    clearChanges(world);
  }
  if (cut.score === 0 || stand.score === 0) throw new Error('the game has no cut or no stand to film');
  return [cut, stand];
}

/**
 * Software drawing cannot keep up with play. So the server's messages are first collected in real time, and then handed
 * to the page frame by frame, on a clock that stands still between frames.
 */
async function film(browser: Browser, link: string, scene: Scene, nextFile: () => string): Promise<void> {
  const control = (change: PlaybackChange): Promise<Response> =>
    fetch(new URL('api/replay', link), {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ ...change, key: readLink(link).replay }),
    });
  const page = await browser.newPage({ viewport: { width: 1024, height: 576 }, bypassCSP: true });
  page.setDefaultTimeout(60_000);
  page.on('pageerror', console.error);
  const held: { atMs: number; deliver(): void }[] = [];
  let isHolding = false;
  await page.routeWebSocket(/./, (socket) => {
    socket.connectToServer().onMessage((message) => {
      if (isHolding) held.push({ atMs: performance.now(), deliver: () => socket.send(message) });
      else socket.send(message);
    });
  });
  // The SDK first tries Node's form of the constructor, which a browser refuses and the routed socket does not.
  await page.addInitScript('WebSocket = class extends WebSocket { constructor(url) { super(url) } }');
  await page.clock.install();
  await page.addInitScript(`localStorage['deepwick.quality'] = '"high"'`);
  const position = scene.position - ticksIn(scene.before + SETTLE_SECONDS);
  await control({ position, player: scene.player, isPaused: true });
  await page.goto(link);
  await page.waitForFunction('window.deepwick?.game.timing.frames > 10');
  await page.addStyleTag({ content: '.replay-bar { display: none }' });
  await page.clock.pauseAt((await page.evaluate<number>('Date.now()')) + 3000);

  const lengthMs = 1000 * (SETTLE_SECONDS + scene.before + scene.after);
  isHolding = true;
  await control({ isPaused: false });
  const startMs = performance.now();
  await sleep(lengthMs + 500);
  await control({ isPaused: true });

  for (let ms = 0; ms < lengthMs; ms += FRAME_MS) {
    while (held.length > 0 && held[0].atMs - startMs <= ms) held.shift()?.deliver();
    // The page's clock does not reach CSS animations.
    await page.evaluate(
      `for (const each of document.getAnimations()) { each.pause(); each.currentTime += ${FRAME_MS} }`,
    );
    await page.clock.fastForward(FRAME_MS);
    if (ms >= 1000 * SETTLE_SECONDS) await page.screenshot({ path: nextFile(), quality: 95 });
  }
  await page.close();
}

const folder = mkdtempSync(join(tmpdir(), 'deepwick-trailer-'));
const recording = join(folder, 'game.deepwick-recording');
execFileSync(process.execPath, ['dist/cli.js', 'simulate', ...GAME, '--record', recording]);
const scenes = findScenes(recording);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM_PATH ?? '/usr/bin/chromium-headless-shell',
  args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
});
const server = spawn(process.execPath, ['dist/cli.js', 'replay', recording, '--watch', '--json'], {
  stdio: ['ignore', 'pipe', 'inherit'],
});
try {
  const { link } = JSON.parse(String(await once(server.stdout, 'data')));
  let frames = 0;
  for (const scene of scenes) await film(browser, link, scene, () => join(folder, `${frames++}.jpg`));
  const input = ['-framerate', `${FRAMES_PER_SECOND}`, '-i', join(folder, '%d.jpg')];
  const output = ['-vf', 'scale=704:-1', '-c:v', 'libwebp', '-quality', '28', '-loop', '0', 'docs/trailer.webp'];
  execFileSync('ffmpeg', ['-y', '-loglevel', 'error', ...input, ...output]);
} finally {
  server.kill();
  await browser.close();

  rmSync(folder, { recursive: true });
}
