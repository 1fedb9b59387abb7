import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { tileAtColumn } from '../../shared/hex/tile.ts';
import { ASTROLABE_TILE } from '../../shared/worldgen/camp.ts';
import { launchBrowser, noBrowser, playAsOwner } from '../support/browser.ts';
import { cleanUp, startServer, until } from '../support/server.ts';
import { content } from '../support/world.ts';

describe.skipIf(noBrowser)('through the real controls', () => {
  let [server, browser, page] = [];
  beforeAll(async () => {
    [server, browser] = [await startServer(), await launchBrowser()];
  });
  afterEach(async () => {
    await page.close();
    expect(page.problems).toEqual([]);
  });
  afterAll(cleanUp);

  async function start(items, ...stagings) {
    const world = await server.createWorld();
    page = await playAsOwner(browser, server, world);
    await world.stage(...stagings, { type: 'give', player: 1, items: { dirt: 1, ...items } });
    await page.until((view) => view.me.bag.has('dirt'));
    return world;
  }

  const CAVE = tileAtColumn(300, 100);
  const inCave = [
    { type: 'cave', tile: CAVE, radius: 2 },
    { type: 'teleport', player: 1, tile: CAVE },
  ];

  async function pressWhenOffered(key, offer) {
    await page.button(offer).waitFor();
    await page.keyboard.press(key);
  }

  async function confirm(label) {
    await page.keyboard.press('KeyC');
    await page.button(label).click();
    await page.button(`Yes, ${label.toLowerCase()}`).click();
  }

  test('a player follows the goal to a first pick, by keyboard alone, and stores what is left', async () => {
    await start({ wood: 2, stone: 4 });
    await page.getByRole('heading', { name: 'Craft a Stone pick' }).waitFor();
    await page.keyboard.press('KeyB');
    await page.getByRole('dialog').waitFor();
    await page.snap('bag');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.until((view) => view.me.tool === 'stone_pick');
    await page.button('Store all materials').click();
    await page.until((view) => view.stash.get('stone') === 1);
    await page.keyboard.press('Escape');
    await page.getByRole('heading', { name: 'Carry the flame to' }).waitFor();
  });

  test('the tooltip names the tile, and its time or the pick that it needs', async () => {
    await start(
      { stone_pick: 1 },
      ...inCave,
      { type: 'rock', tile: CAVE + 2, material: 'cobalt' },
      { type: 'rock', tile: CAVE - 2, material: 'copper' },
    );
    for (const [tile, text] of [
      [CAVE + 2, 'Cobalt ore needs Iron pick'],
      [CAVE - 2, /Copper ore 0\.\d s/],
    ]) {
      await page.pointAt(tile);
      await page.getByText(text).waitFor();
    }
  });

  test('a player builds a wall, roots it, unbinds it and takes it down', async () => {
    await start({ wall: 1, root: 1 }, ...inCave);
    await page.keyboard.press('Digit2');
    await page.pointAt(CAVE + 1);
    await page.mouse.down();
    await page.mouse.up();
    await pressWhenOffered('KeyR', /Bind with a root/);
    await page.until((view, tile) => view.fixtures.get(tile).root === 'root', CAVE + 1);
    await page.snap('wall');
    await pressWhenOffered('KeyR', /Unbind root/);
    await pressWhenOffered('KeyX', /Take wall/);
    await page.until((view) => view.fixtures.size === 0 && view.me.bag.has('wall') && view.me.bag.has('root'));
  });

  test('a player places, fuels and empties an excavator', async () => {
    const world = await start({ excavator: 1, stone_pick: 1, coal: 1 }, ...inCave);
    await page.keyboard.press('Digit2');
    await page.pointAt(CAVE + 2);
    await page.mouse.down();
    await page.mouse.up();
    await pressWhenOffered('KeyE', /Fuel it with up to 10 Coal/);
    await page.until((view, tile) => view.fixtures.get(tile)?.cycles === 0, CAVE + 11);
    await world.stage({ type: 'teleport', player: 1, tile: CAVE + 10 });
    await page.snap('excavator');
    await pressWhenOffered('KeyF', /Empty hopper/);
    await page.until((view) => view.me.bag.get('stone') > 3);
  });

  test("an excavator runs free in the wick's light", async () => {
    const tile = tileAtColumn(20, 1);
    await start(
      { excavator: 1, stone_pick: 1 },
      { type: 'cave', tile, radius: 1 },
      { type: 'teleport', player: 1, tile },
    );
    await page.keyboard.press('Digit2');
    await page.pointAt(tile + 1);
    await page.mouse.down();
    await page.mouse.up();
    await pressWhenOffered('KeyE', /free on the wick/);
    await page.until((view, far) => view.terrain.isOpen(far), tile + 6);
  });

  test('a player proposes a ritual at the Astrolabe, and votes for that of another', async () => {
    const offering = Object.fromEntries(
      Object.entries(content.balance.ritual.offering).map(([item, count]) => [item, 2 * count]),
    );
    const world = await start(
      {},
      { type: 'tunnels', tiles: 2000 },
      { type: 'give', items: offering },
      { type: 'teleport', player: 1, tile: ASTROLABE_TILE + 1 },
    );
    await pressWhenOffered('KeyE', /Consult the Astrolabe/);
    await page.getByText(/Fills the tunnels from depth \d+ down/).waitFor();
    await page.snap('ritual');
    await page.button('Propose the deep ritual').click();
    await page.button('Yes, propose it').click();
    await page.until((view) => view.terrain.rituals === 2);
    (await world.join()).session.act({ type: 'proposeRitual', bias: -1 });
    await page.getByText(/would fill tunnels down to depth \d+/).waitFor();
    await page.snap('vote');
    await page.keyboard.press('KeyY');
    await page.until((view) => view.terrain.rituals === 3);
  });

  test('a player revives a crewmate, falls, and fetches their gravestone', async () => {
    const world = await start({ wood: 3 });
    const mate = await world.join({ name: 'Flint' });
    await world.stage({ type: 'teleport', player: 1, tile: tileAtColumn(2, -2) }, { type: 'health', player: 2, hp: 0 });
    await pressWhenOffered('KeyE', /Revive Flint/);
    await until(() => mate.view.me.hp > 0);
    await world.stage(
      { type: 'teleport', player: 1, tile: tileAtColumn(-6, -2) },
      { type: 'health', player: 1, hp: 0 },
    );
    await page.getByRole('heading', { name: 'You are down' }).waitFor();
    await page.snap('down');
    await pressWhenOffered('KeyX', /Give up/);
    await until(() => page.keyboard.press('KeyX').then(() => page.see((view) => view.me.hp > 0)));
    await page.getByText('Your gravestone', { exact: true }).waitFor();
    await page.snap('fallen');
    expect(await page.see((view) => view.me.bag.size)).toBe(0);
    await page.keyboard.down('KeyA');
    await page.until((view) => view.me.bag.get('wood') === 3 && view.graves.size === 0);
  });

  test('a player pings the map, travels to the Dig Front, and recalls to camp', async () => {
    await start({}, { type: 'hub', hub: 0, lit: true }, { type: 'hub', hub: 4, lit: true });
    await page.keyboard.press('KeyM');
    await page.button('Show the Dig Front').click();
    await page.evaluate(
      "deepwick.session.onEvent(({ type, tile }) => { if (type === 'ping') window.pinged = tile; }); 0",
    );
    await page.getByLabel('World map').click();
    await page.until((view) => Math.abs((window.pinged >> 13) - (view.status.digFront >> 13)) <= 1);
    await page.snap('map');
    await page.button('To the Dig Front').click();
    await page.until((view) => view.terrain.generator.zones.hubAt(view.me.x, view.me.y) === 4);
    await page.keyboard.press('KeyH');
    await page.until((view) => view.me.y < 0);
  });

  test('a player fights with pick and sling, and eats', async () => {
    const world = await start({ stone_pick: 1, sling: 1, stone: 20, mushroom: 1 }, ...inCave, {
      type: 'health',
      player: 1,
      hp: 50,
    });
    for (const button of ['left', 'right']) {
      await page.pointAt(CAVE + 2);
      await world.stage(
        { type: 'rock', tile: CAVE + 3, material: 'obsidian' },
        { type: 'enemy', kind: 'mite', tile: CAVE + 1 },
      );
      await page.until((view) => view.enemies.size === 1);
      await page.mouse.down({ button });
      await page.until((view) => view.enemies.size === 0);
      await page.mouse.up({ button });
    }
    await page.keyboard.press('KeyQ');
    await page.until((view) => view.me.hp === 70 && view.me.bag.get('stone') < 20);
  });

  test("lighting the Heart shows the crew's record, and play goes on", async () => {
    const world = await start({});
    const { heart, hubs } = await page.see((view) => view.terrain.generator.level);
    await world.stage(
      { type: 'hub', hub: heart, lit: true },
      { type: 'teleport', player: 1, tile: hubs[heart].tile + 3 },
    );
    await page.locator('.scene-title').waitFor();
    expect(await page.locator('.hud .place > *, .marker').filter({ visible: true }).count()).toBe(0);
    await page
      .getByRole('listitem')
      .filter({ hasText: /Owner Good company/ })
      .waitFor();
    await page.snap('victory');
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await page.button('Copy picture').click();
    await page.button('Picture copied').waitFor();
    expect(await page.evaluate('navigator.clipboard.read().then(([item]) => item.types)')).toEqual(['image/png']);
    await page.button('Dig on').click();
    await page.getByText('The deep is yours').waitFor();
  });

  test('the owner changes the options, begins a generation, resets the world, rolls it back and deletes it', async () => {
    await start({}, { type: 'tunnels', tiles: 2000 });
    await page.keyboard.press('KeyC');
    await page.getByLabel('Difficulty').selectOption('hard');
    await page.until((view) => view.status.options.difficulty === 'hard');
    await page.button('Close').click();
    await confirm('Begin a generation');
    await page.getByText('Generation 2 begins').waitFor();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await confirm('Reset the world');
    await page.until(
      (view) => view.terrain.generator.genesis.seed !== 1 && view.terrain.dug.size < 20 && view.me.bag.size === 0,
    );
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await confirm('Roll back');
    await page.until((view) => view.status.generation === 2 && view.me.bag.has('dirt'));
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await confirm('Delete the world');
    await page.getByText('The owner deleted this world').waitFor();
    // The page learns that the deletion went through by being refused when it tries to come back.
    page.problems = page.problems.filter((problem) => !problem.includes('status of 403'));
  });

  test('the owner kicks and bans a guest', async () => {
    const world = await start({});
    const guest = await world.join({ name: 'Pest' });
    await page.keyboard.press('KeyC');
    await page.button('Kick').click();
    await until(() => guest.session.link.why === 'kicked');
    await page.button('Ban').click();
    await page.button('Yes, ban').click();
    await page.button('Unban').waitFor();
    expect(await page.getByLabel('Invite link').inputValue()).not.toContain(world.invite);
  });
});
