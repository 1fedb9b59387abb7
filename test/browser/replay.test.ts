import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { builtPath } from '../../server/paths.ts';
import { launchBrowser, noBrowser, openPage } from '../support/browser.ts';
import { jsonOf } from '../support/operator.ts';
import { cleanUp, onCleanup, tempFolder } from '../support/server.ts';

afterAll(cleanUp);

test.skipIf(noBrowser)("a recording is watched on the game's own page: paused, jumped along and followed", async () => {
  const file = join(tempFolder(), 'game.deepwick-recording');
  await jsonOf('simulate', '--ticks', '2400', '--players', '2', '--record', file);
  const child = spawn(process.execPath, [builtPath('cli.js'), 'replay', file, '--watch', '--json']);
  onCleanup(() => child.kill());
  const { link } = JSON.parse((await once(child.stdout, 'data'))[0]);
  const page = await openPage(await launchBrowser(), link);
  await page.until((view) => view.tick > 10);

  await page.button('Pause').click();
  await page.until(() => deepwick.session.status.waiting);
  await page.getByLabel('Timeline').fill('1500');
  await page.until((view) => view.tick === 1500);
  await page.getByLabel('Follow').selectOption({ label: 'Follow Bot 2' });
  await page.until((view) => view.me.name === 'Bot 2');
  expect(await page.see((view) => view.tick)).toBe(1500);
  expect(await page.evaluate('deepwick.session.differences()')).toEqual([]);

  await page.getByLabel('Speed').selectOption('8');
  await page.button('Play').click();
  await page.until((view) => view.tick > 1700);
  expect(await page.evaluate('deepwick.session.differences()')).toEqual([]);
  await page.getByLabel('Timeline').fill('2400');
  await page.until((view) => view.tick === 2400);
  expect(page.problems).toEqual([]);
  expect(page.url()).toBe(link);
});
