import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { cleanUp, startServer, until } from '../support/server.ts';
import { ENGINES } from './engines-drivers.ts';

afterEach(cleanUp);

const ESCAPE = '\uE00C';
const PANEL_KEYS = { bag: 'b', map: 'm', crew: 'c', menu: ESCAPE };

for (const { name, launch, isSkipped } of ENGINES) {
  test.skipIf(isSkipped)(
    `in ${name}, a player makes a world, digs, walks and opens the panels, with no error`,
    async () => {
      const [server, page] = await Promise.all([startServer(), launch()]);
      const see = (code) =>
        until(() => page.evaluate(code), code).catch(async (error) =>
          Promise.reject(new Error(`${error.message} ${await page.errors()}`)),
        );
      const mouse = (...actions) => page.act({ type: 'pointer', id: 'mouse', actions });
      const keys = (...actions) => page.act({ type: 'key', id: 'keys', actions });
      const moveTo = ({ x, y }) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y) });
      const [down, up] = ['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 }));
      const press = (value) => keys({ type: 'keyDown', value }, { type: 'keyUp', value });

      await page.open(server.url);
      await page.evaluate(`localStorage['deepwick.quality'] = '"low"'`);
      await page.open(server.url);
      const submit = `document.querySelector('button[type=submit]')`;
      await see(`${submit} !== null`);
      await page.evaluate(`${submit}.scrollIntoView()`);
      const box = await page.evaluate(`${submit}.getBoundingClientRect().toJSON()`);
      await mouse(moveTo({ x: box.x + box.width / 2, y: box.y + box.height / 2 }), down, up);
      await see('window.deepwick?.game.timing.frames > 3 && deepwick.game.terrain.chunks.manifest.isReady');

      const x = await page.evaluate('deepwick.session.view.me.x');
      await keys({ type: 'keyDown', value: 'a' });
      await see(`deepwick.session.view.me.x < ${x - 16}`);
      await keys({ type: 'keyUp', value: 'a' });

      const dug = await page.evaluate('deepwick.session.view.terrain.dug.size');
      // Walking down with the button held digs whatever is in the way, wherever the camera has drifted to.
      await mouse(moveTo(await page.evaluate('({ x: innerWidth / 2, y: innerHeight * 0.68 })')), down);
      await keys({ type: 'keyDown', value: 's' });
      await see(`deepwick.session.view.terrain.dug.size > ${dug}`);
      await keys({ type: 'keyUp', value: 's' });
      await mouse(up);
      if (process.env.SCREENSHOTS)
        writeFileSync(join(process.env.SCREENSHOTS, `${name}.png`), await page.screenshot(), 'base64');

      for (const [panel, key] of Object.entries(PANEL_KEYS)) {
        await press(key);
        await see(`deepwick.dialog === '${panel}' && document.querySelector('dialog[open]') !== null`);
        await press(ESCAPE);
        await see(`document.querySelector('dialog') === null`);
      }

      // A last error, made on purpose, shows that errors are heard and that all before it have arrived.
      await page.evaluate(`void setTimeout(() => deepwick.game.effects.playAt())`);
      await until(async () => (await page.errors()).length > 0, 'an error in the page is heard');
      expect(await page.errors()).toEqual([expect.stringContaining('TypeError')]);
    },
  );
}
