import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { badNetwork } from '../support/bad-network.ts';
import { closePages, launchBrowser, noBrowser, playAsGuest } from '../support/browser.ts';
import { listenTo } from '../support/listening.ts';
import { cleanUp, startServer, until } from '../support/server.ts';

let server;
let browser;

const PHONE = { width: 390, height: 700 };

async function guestBehindNetwork({ viewport, ...options } = {}) {
  const [world, network] = [await server.createWorld(options), await badNetwork(server)];
  const link = `${network.url}#world=${world.id}&invite=${world.invite}`;
  const page = await playAsGuest(browser, link, 'Guest', viewport && { viewport });
  return {
    world,
    network,
    page,
    player: await page.see((view) => view.me.id),
    asOwner: (route, request) => server.api(`owner/${route}`, { ...world.owner, ...request }),
    shows: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
  };
}

describe.skipIf(noBrowser)('in Chromium, a guest', () => {
  beforeAll(async () => {
    [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  });
  afterEach(() => closePages(browser));
  afterAll(cleanUp);

  test('whose packets are lost keeps their seat and their chat, and reads what was missed and what was not sent', async () => {
    const { world, network, page, player, shows } = await guestBehindNetwork({
      maxPlayers: 1,
      viewport: PHONE,
    });
    const owner = listenTo(await server.joinBot(world.owner));
    await world.stage({ type: 'give', player, items: { coal: 5 } });
    await page.until((view) => view.me.bag.has('coal'));
    network.stall(60_000);
    owner.session.act({ type: 'chat', text: 'Where did you go?' });
    await page.keyboard.press('Enter');
    await page.getByLabel('Chat', { exact: true }).fill('Still here');
    await page.keyboard.press('Enter');
    await shows('The connection was lost');
    await shows('Waiting to be sent');
    await page.snap('drop-waiting');
    await page.keyboard.press('KeyB');
    await page.button('Store all materials').click();
    await shows('Not sent, as the connection was down: storing.');
    await page.snap('drop-not-sent');
    await page.keyboard.press('Escape');
    await until(() => !owner.view.crew.has(player));

    network.stall(0);
    await shows('Where did you go?');
    await page.snap('drop-missed');
    expect(await until(() => owner.chat()[1])).toBe('Still here');
  });

  test("reads of each of the owner's acts, and a kick or a ban is named through a hiccup", async () => {
    const { network, page, player, asOwner, shows } = await guestBehindNetwork();
    await asOwner('options', { options: { difficulty: 'hard' } });
    await shows('The difficulty is now hard.');
    await asOwner('rename', { name: 'The <b>Pit</b>' });
    await shows('The world is now called The <b>Pit</b>.');
    await asOwner('role', { player, role: 'moderator' });
    await shows('You are now a moderator.');
    await page.snap('notices');
    await page.keyboard.press('KeyC');
    const { invite } = await asOwner('renew-invite');
    await expect.poll(() => page.getByLabel('Invite link').inputValue(), { timeout: 60_000 }).toContain(invite);
    await page.keyboard.press('Escape');
    await asOwner('reset');
    await shows('The owner reset the world');
    await page.snap('reset');

    async function throughHiccup(act) {
      network.halfKill();
      await asOwner(act, { player });
      network.cut();
    }
    await throughHiccup('kick');
    await shows('You were kicked');
    const { backups } = await asOwner('backups');
    await asOwner('rollback', { backup: backups.find(({ reason }) => reason === 'reset').id });
    await page.button('Join again').click();
    await shows('The owner rolled the world back to a backup while you were away');
    await throughHiccup('ban');
    await shows('You were banned');
    await page.snap('banned');
    expect(await page.button('Join again').count()).toBe(0);
  });
});
