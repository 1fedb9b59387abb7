import { readFileSync } from 'node:fs';
import jsQR from 'jsqr';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { unpackArchive } from '../../server/store/archive.ts';
import { askServer } from '../../server/store/store.ts';
import { newSecret, readLink } from '../../shared/protocol/links.ts';
import { launchBrowser, noBrowser, openPage, pressRapidly } from '../support/browser.ts';
import { startCluster } from '../support/cluster.ts';
import { linesOf, operatorOf } from '../support/operator.ts';
import { codeOf } from '../support/outcomes.ts';
import { cleanUp, cli, startServer, until } from '../support/server.ts';
import { lacks } from '../support/services.ts';
import { openProxyWithoutSockets } from '../support/tunnel.ts';

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const MARKUP = '<img src=x onerror=a()>';

describe.skipIf(noBrowser)('in Chromium', () => {
  let browser;
  let server;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchBrowser(), startServer()]);
  });
  afterAll(cleanUp);

  /** `homes` are where its two worlds are first joined, and so run. The page is served by `front`. */
  async function runThePage(name, { front, homes, place, device }) {
    const [first, second] = [await homes[0].createWorld(), await homes[1].createWorld()];
    const [troll, flint] = [await first.join({ name: MARKUP }), await second.join({ name: 'Flint' })];
    const bots = [troll, flint, await second.join({ name: 'Mole' })];
    await codeOf(homes[1].api('peek', { world: second.id, invite: 'stale' }));
    const { hash } = new URL((await operatorOf(front, place)).link);
    const page = await openPage(browser, `${front.url}operator${hash}`, device);
    const cardOf = ({ id }) => page.locator('section', { hasText: id });
    await page.getByText('3 players online.').waitFor();
    await page.getByText('bad-invite').waitFor();
    expect(page.url()).toBe(`${front.url}operator`);
    expect(await cardOf(first).locator('.lines bdi').innerText()).toBe(MARKUP);
    expect(await cardOf(second).innerText()).toMatch(/Tick\s+[\d.]+ ms.*Saved\s+\d+ s ago.*Backed up/s);

    const told = new Set();
    for (const bot of bots) bot.session.onNotice(({ text }) => text === 'Pizza at eight' && told.add(bot));
    await page.getByLabel('Announcement').fill('Pizza at eight');
    const announcements = [];
    await page.route('**/announce', (route) => announcements.push(route));
    await pressRapidly(page, page.button('Announce'), 2);
    await until(() => announcements.length > 0);
    await announcements[0].continue();
    await page.getByText('Told 3 players in 2 worlds.').waitFor();
    expect(announcements).toHaveLength(1);
    await until(() => told.size === 3);

    await cardOf(second).getByRole('button', { name: 'Manage' }).click();
    await page.locator('li', { hasText: 'Flint' }).getByRole('button', { name: 'Kick' }).click();
    await until(() => flint.session.link.why === 'kicked');
    await page.getByLabel('World name').fill(MARKUP);
    await page.button('Rename').click();
    await page.getByRole('heading', { name: MARKUP }).waitFor();
    await until(() => bots[2].session.admission.world.name === MARKUP);
    await page.getByLabel('Public address').fill('https://dig.example');
    await page.button('Save').click();
    await page.getByLabel('Who the link is for').fill('Anna');
    await page.button('Add').press('Enter');
    const { host: hostKey } = readLink(await page.getByLabel('Host link').inputValue());
    expect((await front.api('info', { hostKey })).isHostKey).toBe(true);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-links.png`, fullPage: true });
    for (const label of ['Revoke', 'Yes, revoke']) await page.button(label).press('Enter');
    await page.getByText('0 of 3 worlds').waitFor({ state: 'detached' });
    expect((await front.api('info', { hostKey })).isHostKey).toBe(false);
    for (const home of homes) expect((await home.api('info', {})).publicUrl).toBe('https://dig.example/');
    await page.button('Make an owner link').click();
    const ownerLink = await page.getByLabel('Owner link').inputValue();
    expect(ownerLink).toMatch(/^https:\/\/dig\.example\/#/);
    const ownerKey = newSecret();
    expect((await front.api('join', { ...readLink(ownerLink), key: ownerKey })).role).toBe('owner');
    const [download] = await Promise.all([page.waitForEvent('download'), page.button('Download an export').click()]);
    expect((await unpackArchive(readFileSync(await download.path()))).world).toMatchObject({
      id: second.id,
      name: MARKUP,
    });

    const [recording] = await Promise.all([
      page.waitForEvent('download'),
      page.button('Download the recording').click(),
    ]);
    expect(readFileSync(await recording.path(), 'latin1')).toMatch(/^deepwick-recording /);
    // Flint is offline, so nothing but the list of members changes.
    await front.api('owner/ban', { world: second.id, key: ownerKey, player: flint.view.me.id });
    await page.locator('li', { hasText: 'Flint' }).getByRole('button', { name: 'Unban' }).waitFor();

    await cardOf(first).getByRole('button', { name: 'Manage' }).click();
    await page.locator('li', { hasText: MARKUP }).getByRole('button', { name: 'Ban' }).click();
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(page.viewportSize().width);
    await page.button('Yes, ban').click();
    await until(() => troll.session.link.why === 'banned');
    expect({ images: await page.locator('.columns img').count(), problems: page.problems }).toEqual({
      images: 0,
      problems: [],
    });

    await page.reload();
    await page.button('Sign out').click();
    await page.getByText('deepwick operator-link').waitFor();
    await page.close();
  }

  test("the operator's page shows and manages every world, on a phone and SQLite", () =>
    runThePage('operator-phone', { front: server, homes: [server, server], device: PHONE }));

  test.skipIf(lacks('postgres', 'redis-server', 'nginx'))(
    'it does the same for a cluster, all of which one command stops',
    async () => {
      const { proxy, nodes, databaseUrl } = await startCluster();
      const [homes, place] = [Object.values(nodes), ['--database-url', databaseUrl]];
      await runThePage('operator-cluster', {
        front: proxy,
        homes,
        place,
        device: { viewport: { width: 1100, height: 700 } },
      });
      expect((await cli(['stop', '--in', '0', ...place])).code).toBe(0);
      await until(() => homes.every(({ child }) => child.exitCode === 0));
    },
  );

  test.for(['strips', 'refuses'])('when a proxy %s WebSockets, the page and the log say so', async (way) => {
    const own = way === 'strips' ? await startServer() : server;
    const world = await own.createWorld();
    const { url } = await openProxyWithoutSockets(own, way);
    const page = await openPage(browser, `${url}#world=${world.id}&invite=${world.invite}`);
    await page.button('Join the crew').click();
    await page.getByRole('alert').getByText('must let WebSockets pass').waitFor();
    await page.button('Try again').waitFor();
    await until(() =>
      linesOf(own).some(({ level, msg }) => level === 'warn' && /WebSocket does not get through/.test(msg)),
    );
    await page.close();
  });

  test('an owner picks the number of players, shows a QR code, reads the journal, and hears from the host', async () => {
    const own = await startServer();
    const page = await openPage(browser, own.url, { ...PHONE, deviceScaleFactor: 2 });
    const fetched = [];
    page.on('request', (request) => fetched.push(request.url()));
    await page.getByText('Options', { exact: true }).click();
    await page.getByLabel('Most players').selectOption('32');
    await page.button('Start digging').click();
    await page.until((view) => view.status.options.maxPlayers === 32);
    expect(fetched.filter((url) => url.endsWith('.js'))).toEqual([]);

    const operator = await operatorOf(own);
    await operator.call('public-url', { url: 'https://dig.example' });
    await page.button(/Invite friends/).click();
    await page.getByLabel('The invite as a QR code').waitFor();
    await page.snap('crew-qr');
    const { data, width, height } = PNG.sync.read(
      await page.getByLabel('The invite as a QR code').screenshot({ animations: 'disabled' }),
    );
    const link = await page.getByLabel('Invite link').inputValue();
    expect(link).toMatch(/^https:\/\/dig\.example\/#/);
    expect(jsQR(new Uint8ClampedArray(data), width, height).data).toBe(link);
    await page.button('Show the journal').click();
    await page.getByText('Nobody has taken from the stash').waitFor();

    // The announcement comes while a panel is open, and outlasts it.
    await operator.call('announce', { text: MARKUP });
    await page
      .getByRole('dialog')
      .locator('.banner', { hasText: `The host: ${MARKUP}` })
      .waitFor();
    await page.keyboard.press('Escape');
    await page.locator('.at-notices .banner', { hasText: `The host: ${MARKUP}` }).waitFor();
    await askServer({ data: own.data }, { type: 'stop', seconds: 90 });
    const shown = await page.getByRole('timer').innerText();
    expect(shown).toMatch(/^The server stops in \d+ s/);
    await page.snap('countdown');
    await until(async () => (await page.getByRole('timer').innerText()) !== shown);
  });
});
