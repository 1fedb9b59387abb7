import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { launchBrowser, noBrowser, playAsOwner } from '../support/browser.ts';
import { storedWorld } from '../support/diggers.ts';
import { cleanUp, startServer, until } from '../support/server.ts';

afterAll(cleanUp);

const PHONE = { viewport: { width: 360, height: 740 } };

test.skipIf(noBrowser)(
  'an owner keeps their chosen backup through a ban, and undoes a theft from its line in the journal',
  async () => {
    const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
    const world = await server.createWorld();
    const [page, thief] = await Promise.all([
      playAsOwner(browser, server, world, PHONE),
      world.join({ name: 'Thief' }),
    ]);
    const untilStored = (check) => until(async () => check(await storedWorld(server, world.id)));
    await world.stage({ type: 'give', items: { iron: 100, coal: 9, wood: 9 } });
    await page.keyboard.press('KeyC');
    const [recording] = await Promise.all([
      page.waitForEvent('download'),
      page.button('Download the recording').click(),
    ]);
    expect(readFileSync(await recording.path(), 'latin1')).toMatch(/^deepwick-recording /);
    await page.button('Back up now').click();
    const list = page.getByLabel('Backup', { exact: true });
    const chosen = await list.inputValue();
    thief.session.act({ type: 'craft', recipe: 'torch' });
    thief.session.act({ type: 'take', item: 'iron', count: 100 });
    await untilStored(({ stash }) => !stash.has('iron'));
    await server.api('owner/ban', { ...world.owner, player: 2 });
    await server.api('owner/rename', { ...world.owner, name: 'Robbed' });
    await list.locator('option', { hasText: 'change of crew' }).first().waitFor({ state: 'attached' });
    expect(await list.inputValue()).toBe(chosen);

    await page.button('Show the journal').click();
    await page.getByText(/spent \d+ Coal from the stash/).waitFor();
    const line = page.getByRole('listitem').filter({ hasText: 'took 100 Iron from the stash' });
    await line.getByRole('button', { name: 'Roll back' }).click();
    expect(await line.getByRole('alert').innerText()).toMatch(/^Back to the backup of .*\d:\d\d.*made by hand\?/);
    await page.snap('journal');
    await list.scrollIntoViewIfNeeded();
    await page.snap('backups');
    await line.getByRole('button', { name: 'Yes, roll back' }).click();
    await page.until((view) => view.stash.get('iron') === 100);
  },
);
