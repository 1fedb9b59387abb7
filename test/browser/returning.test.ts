import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { makeLink, newSecret, readLink } from '../../shared/protocol/links.ts';
import { launchBrowser, noBrowser, openPage, openTab } from '../support/browser.ts';
import { jsonOf } from '../support/operator.ts';
import { cleanUp, cli, startServer, until } from '../support/server.ts';

let server;
let browser;

const open = (url, options) => openPage(browser, url, { reducedMotion: 'reduce', ...options });
const inviteTo = (world, at = server) => makeLink(at.url, { world: world.id, invite: world.invite });
const keyringOf = (world, key, playerName = 'Owner') => ({
  worlds: [{ id: world.id, name: 'Test world', key, playerName }],
});
const openAs = (world, key = world.owner.key, at = server) =>
  open(`${at.url}#world=${world.id}`, { stored: keyringOf(world, key) });
const namesIn = async (world) => (await server.api('members', world.owner)).members.map(({ name }) => name);
const rowOf = (page, name) => page.getByRole('listitem').filter({ hasText: name });

/** Who the page is, once it is in the game. */
async function playerOn(page) {
  await page.locator('main.play').waitFor();
  await page.until(() => deepwick.session.link.state === 'open');
  return page.evaluate('({ name: deepwick.session.admission.playerName, role: deepwick.session.admission.role })');
}

async function joinAs(page, name) {
  await page.getByLabel('Your name').fill(name);
  await page.button('Join the crew').click();
  return playerOn(page);
}

async function openCrew(page) {
  await playerOn(page);
  await page.button('Crew and invite').click();
  await rowOf(page, 'you, ').waitFor();
}

async function confirm(place, label) {
  await place.getByRole('button', { name: label, exact: true }).click();
  await place.getByRole('button', { name: `Yes, ${label.toLowerCase()}` }).click();
}

async function paste(page, link) {
  await page.getByLabel('Paste a link').fill(link);
  await page.button('Open').click();
}

/** The server does what each such call asks, and the page never hears. Resolves at the first. */
function loseAnswers(page, route) {
  return new Promise((resolve) =>
    page.route(`**/api/${route}`, async (call) => {
      await call.fetch();
      await call.abort();
      resolve();
    }),
  );
}

async function reloadWithAnswers(page) {
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await page.reload();
}

describe.skipIf(noBrowser)('a way back in, in Chromium', () => {
  beforeAll(async () => {
    [server, browser] = await Promise.all([
      startServer(),
      launchBrowser(['--host-resolver-rules=MAP *.test 127.0.0.1']),
    ]);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(cleanUp);

  test('a player outlasts their browser’s storage by a cookie that no script and no other site can use', async () => {
    const world = await server.createWorld();
    const page = await open(inviteTo(world));
    await joinAs(page, 'Mole');
    expect(readLink(page.url())).toEqual({ world: world.id, player: '2', cookie: expect.any(String) });
    const address = page.url();
    expect(await page.context().cookies()).toMatchObject([{ httpOnly: true, sameSite: 'Strict', path: '/api' }]);
    expect((await page.context().cookies())[0].expires).toBeGreaterThan(Date.now() / 1000 + 365 * 86_400);

    await page.evaluate('localStorage.clear()');
    // Another port of this host is another origin of the same site, so SameSite does not hold it back.
    const elsewhere = 'http://127.0.0.1:1234/';
    await page.route(elsewhere, (call) => call.fulfill({ contentType: 'text/html', body: '' }));
    await page.goto(elsewhere);
    const tryFrom = (type) =>
      page.evaluate(
        ([url, type]) =>
          fetch(url, {
            method: 'POST',
            credentials: 'include',
            headers: { 'content-type': type },
            body: '{"keys":[]}',
          }).then(
            () => 'read',
            () => 'blocked',
          ),
        [`${server.url}api/standings`, type],
      );
    expect({ json: await tryFrom('application/json'), text: await tryFrom('text/plain') }).toEqual({
      json: 'blocked',
      text: 'blocked',
    });

    await page.goto(address);
    expect(await playerOn(page)).toEqual({ name: 'Mole', role: 'guest' });
  });

  test('an invite in two tabs makes one player, and a name that will not do is explained beside its field', async () => {
    const world = await server.createWorld();
    const first = await open(inviteTo(world));
    const second = await openTab(first.context(), inviteTo(world));
    await second.button('Join the crew').waitFor();
    for (const [name, message] of [
      ['Flint\tStone', 'A name cannot hold a tab'],
      ['\u200b', 'A name needs a letter'],
    ]) {
      await first.getByLabel('Your name').fill(name);
      await first.button('Join the crew').click();
      await first.locator('.checked-field').getByText(message).waitFor();
    }
    await first.snap('bad-name');
    expect((await joinAs(first, 'Owner')).name).toBe('Owner 2');
    expect((await joinAs(second, 'Other')).name).toBe('Owner 2');
    expect(await namesIn(world)).toEqual(['Owner', 'Owner 2']);
  });

  test('a personal link works on several devices, until its holder replaces it', async () => {
    const world = await server.createWorld();
    const laptop = await open(`${server.url}#world=${world.id}`, {
      stored: { ...keyringOf(world, world.owner.key), hasCut: true, hasDug: true },
    });
    await playerOn(laptop);
    expect(await laptop.getByText('Save your personal link').count()).toBe(0);
    await world.stage({ type: 'hub', hub: 0, lit: true });
    await laptop.getByText('Choose a charm').waitFor();
    await laptop.keyboard.press('KeyN');
    await laptop.getByText('Save your personal link').waitFor();
    await laptop.snap('link-offer');
    await laptop.button('Show it').click();
    const link = await laptop.getByLabel('Personal link').inputValue();
    const phone = await open(link);
    await phone.getByRole('heading', { name: 'Play as Owner in Test world' }).waitFor();
    await phone.button('Play here').click();
    expect(await playerOn(phone)).toEqual({ name: 'Owner', role: 'owner' });
    expect(readLink(phone.url())).toEqual({ world: world.id, player: '1', cookie: expect.any(String) });

    await laptop.button('Join again').click();
    await openCrew(laptop);
    const lost = loseAnswers(laptop, 'replace-key');
    await confirm(laptop, 'Replace my link');
    await lost;
    await reloadWithAnswers(laptop);
    await openCrew(laptop);
    await laptop.button('Show my link').click();
    expect(await laptop.getByLabel('Personal link').inputValue()).not.toBe(link);
    await phone.button('Join again').click();
    await phone.getByText('This device was signed out').waitFor();
    await phone.goto(link);
    await phone.getByText('This personal link does not work').waitFor();
  });

  test('a creation and a private link whose answers are lost each finish once, and no good secret is forgotten', async () => {
    const page = await open(server.url);
    await page.getByLabel('Your name').fill('Host');
    await page.getByText('Options').click();
    await page.getByLabel('World name').fill('Made once');
    let lost = loseAnswers(page, 'create');
    await page.button('Start digging').click();
    await lost;
    await reloadWithAnswers(page);
    expect(await playerOn(page)).toEqual({ name: 'Host', role: 'owner' });
    const worlds = JSON.parse((await cli(['world', 'list', '--data', server.data, '--json'])).stdout);
    expect(worlds.filter(({ name }) => name === 'Made once')).toHaveLength(1);

    const { world, invite } = await page.evaluate('deepwick.session.admission');
    await server.api('join', { world: world.id, invite, key: newSecret(), playerName: 'Mole' });
    await openCrew(page);
    await rowOf(page, 'Mole').getByRole('button', { name: 'More' }).click();
    await page.button('New link').click();
    await page.goto(await page.getByLabel('Private link').inputValue());
    lost = loseAnswers(page, 'join');
    await page.button('Play here').click();
    await lost;
    await reloadWithAnswers(page);
    expect(await playerOn(page)).toEqual({ name: 'Mole', role: 'guest' });
    await page.goto(server.url);
    await page.getByRole('link', { name: 'Made once as Host, owner' }).click();
    expect(await playerOn(page)).toEqual({ name: 'Host', role: 'owner' });
  });

  test('an owner names a moderator, removes a member, renames the world and hands it over, and every Crew screen follows', async () => {
    const world = await server.createWorld();
    const [owner, heir] = [await openAs(world), await open(inviteTo(world))];
    await joinAs(heir, 'Heir');
    const [pest, idler] = [await world.join({ name: 'Pest' }), await world.join({ name: 'Idler' })];
    await Promise.all([owner, heir].map(openCrew));
    expect(await heir.button('Kick').count()).toBe(0);

    await rowOf(owner, 'Heir').getByRole('button', { name: 'More' }).click();
    await owner.button('Make moderator').click();
    await confirm(rowOf(heir, 'Pest'), 'Ban');
    await until(() => pest.session.link.why === 'banned');
    await rowOf(owner, 'Pest').getByText('banned').waitFor();
    expect(await rowOf(heir, 'Owner').getByRole('button').count()).toBe(0);
    await owner.snap('crew-owner');

    await confirm(owner, 'Renew the invite');
    await owner.getByText('The invite is new').waitFor();
    const { invite } = await server.api('members', world.owner);
    for (const page of [owner, heir])
      await expect.poll(() => page.getByLabel('Invite link').inputValue(), { timeout: 30_000 }).toContain(invite);

    await rowOf(owner, 'Idler').getByRole('button', { name: 'More' }).click();
    await confirm(rowOf(owner, 'Idler'), 'Remove');
    await until(() => idler.session.link.why === 'removed');
    await owner.getByLabel('World name').fill('New <i>pit</i>');
    await owner.button('Rename').click();
    await heir.getByText('Invite friends to New <i>pit</i>').waitFor();

    await confirm(rowOf(owner, 'Heir'), 'Make owner');
    await heir.button('Delete the world').waitFor();
    await owner.button('Delete the world').waitFor({ state: 'detached' });
    await heir.keyboard.press('Escape');
    expect([...owner.problems, ...heir.problems]).toEqual([]);
  });

  test('the list of worlds is true, and a restore brings a deleted one back to it', async () => {
    const [alive, deleted, hostile, renewed] = await Promise.all([1, 2, 3, 4].map(() => server.createWorld()));
    const key = newSecret();
    await server.api('join', { world: hostile.id, invite: hostile.invite, key, playerName: 'Outcast' });
    await server.api('owner/ban', { ...hostile.owner, player: 2 });
    await server.api('owner/rename', { ...alive.owner, name: 'Renamed' });
    await server.api('owner/delete', deleted.owner);
    const worlds = [keyringOf(alive, alive.owner.key), keyringOf(deleted, deleted.owner.key), keyringOf(hostile, key)];
    const page = await open(inviteTo(renewed), { stored: { worlds: worlds.flatMap((each) => each.worlds) } });
    await page.button('Join the crew').waitFor();
    await server.api('owner/renew-invite', renewed.owner);
    await page.button('Join the crew').click();
    await page.getByText('This invite does not work').waitFor();
    await page.button('Back to the start page').press('Enter');
    await page.getByText('Your worlds').waitFor();
    await page.snap('your-worlds');
    expect(await page.locator('.world').allTextContents()).toEqual([
      expect.stringMatching(/^Renamed as Owner, owner/),
      'Test world as Outcast, banned',
      'Test world as Owner, deleted',
    ]);

    await confirm(rowOf(page, 'Outcast'), 'Forget');
    await rowOf(page, 'Outcast').waitFor({ state: 'detached' });
    await cli(['world', 'restore', deleted.id, '--data', server.data]);
    await page.reload();
    await page.getByText('Your worlds').waitFor();
    expect(await page.locator('a.world').allTextContents()).toEqual([
      expect.stringMatching(/^Renamed as Owner, owner/),
      expect.stringMatching(/^Test world as Owner, owner/),
    ]);
  });

  test('the owner gets into a full world, and a newcomer who waits at it gets in when there is room', async () => {
    const world = await server.createWorld({ maxPlayers: 1 });
    await world.join();
    const newcomer = await open(inviteTo(world));
    await newcomer.getByLabel('Your name').fill('Patient');
    await newcomer.button('Join the crew').click();
    await newcomer.getByText('This world is full').waitFor();
    const owner = await openAs(world);
    await openCrew(owner);
    expect(await namesIn(world)).toEqual(['Owner', 'Bot']);
    await owner.getByLabel('Most players online').selectOption('4');
    expect((await playerOn(newcomer)).name).toBe('Patient');
  });

  test('a host who restarts for the network keeps their world, a bad host link costs nothing, and Crew recovers', async () => {
    const first = await startServer();
    const page = await open(first.url);
    await page.button('Start digging').click();
    await playerOn(page);
    await first.stop();
    await page.button('Crew and invite').click();
    await page.getByText('The server cannot be reached. Trying again').waitFor();
    const again = await startServer({ data: first.data, port: first.port, args: ['--host', '0.0.0.0'] });
    await page.button('Delete the world').waitFor();
    await page.getByText('cannot be').waitFor({ state: 'detached' });

    const { link: hostLink } = await jsonOf('host-link', '--data', again.data);
    for (const link of [hostLink, hostLink.slice(0, -4)]) {
      await page.goto('about:blank');
      await page.goto(link);
      await page.getByRole('link', { name: /The Old Dig as \w+, owner/ }).waitFor();
    }
    await page.getByText('That host link is wrong').waitFor();
    await page.reload();
    await page.button('Start digging').waitFor();
    await again.stop();
  });

  test('when the server moves to another address, owner and guest are back as themselves', async () => {
    const at = (name, { port }) => ({ url: `http://${name}.test:${port}/` });
    const before = await startServer();
    const world = await before.createWorld();
    const [owner, guest] = [
      await openAs(world, undefined, at('old', before)),
      await open(inviteTo(world, at('old', before))),
    ];
    await joinAs(guest, 'Mole');
    await openCrew(owner);
    await owner.button('Show my link').click();
    const savedLink = await owner.getByLabel('Personal link').inputValue();
    await world.stage({ type: 'give', player: 2, items: { tin: 4 } });
    await before.stop();
    const after = await startServer({ data: before.data });

    await owner.goto(at('new', after).url);
    await owner.getByLabel('Paste a link').waitFor();
    await owner.snap('moved');
    await paste(owner, savedLink);
    await owner.button('Play here').click();
    expect(await playerOn(owner)).toEqual({ name: 'Owner', role: 'owner' });
    await openCrew(owner);
    await guest.goto(await owner.getByLabel('Invite link').inputValue());
    await owner.button('Close').click();

    const ask = async () => {
      await guest.button('I have played here before').click();
      await guest.button('Mole').waitFor();
      await guest.snap('pick-name');
      await guest.button('Mole').click();
      await owner
        .getByText(`Mole asks to come back, with number ${await guest.locator('.return-code').textContent()}`)
        .waitFor();
    };
    await ask();
    await guest.snap('asked');
    await owner.snap('request');
    await openCrew(owner);
    await owner.snap('request-in-crew');
    await owner.button('Turn away').click();
    await guest.getByText('You were not let back in').waitFor();
    await owner.button('Close').click();
    await guest.reload();
    await ask();
    await guest.reload();
    await owner.button('Let in').click();
    expect(await playerOn(guest)).toEqual({ name: 'Mole', role: 'guest' });
    expect(await guest.see((view) => view.me.bag.get('tin'))).toBe(4);
    await after.stop();
  });
});
