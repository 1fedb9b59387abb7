import { afterEach, expect, test } from 'vitest';
import { launchBrowser, noBrowser, playAsOwner } from '../support/browser.ts';
import { cleanUp, startServer } from '../support/server.ts';

afterEach(cleanUp);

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

test.skipIf(noBrowser)('in a world the ambience plays, and the music waits for its own slider', async () => {
  const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  const page = await playAsOwner(browser, server, await server.createWorld(), {
    stored: { musicVolume: 0 },
  });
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
