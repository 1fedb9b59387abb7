import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { centreOf, distance } from '../../shared/hex/plane.ts';
import { NEIGHBOURS, TILE_SIZE, tileAtColumn } from '../../shared/hex/tile.ts';
import { LESSON_TILE } from '../../shared/worldgen/camp.ts';
import { launchBrowser, noBrowser, playAsGuest, playAsOwner } from '../support/browser.ts';
import { cleanUp, startServer, until } from '../support/server.ts';
import { thumbsOn } from '../support/thumbs.ts';

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
const ARRIVED = 2.2 * TILE_SIZE;

describe.skipIf(noBrowser)('the descent', () => {
  let [server, browser] = [];
  beforeAll(async () => {
    [server, browser] = [await startServer(), await launchBrowser()];
  });
  afterAll(cleanUp);

  const placeOf = (page) => page.see(({ me }) => ({ x: me.x, y: me.y }));
  const wayFrom = (from, to) => ({ x: to.x - from.x, y: to.y - from.y });
  const goal = (page, text) => page.getByLabel('Next goal').getByText(text).waitFor();

  test('two friends, by mouse and by thumb, each dig a side of the lode by the camp, and are paid once', async () => {
    const world = await server.createWorld();
    const host = await playAsOwner(browser, server, world, { stored: { hasCut: false } });
    const friend = await playAsGuest(browser, `${server.url}#world=${world.id}&invite=${world.invite}`, 'Flint', PHONE);
    for (const page of [host, friend]) {
      await goal(page, 'Cut the coal loose');
      await page.getByText(/Coal for 2 digs/).waitFor();
      await page.evaluate('window.events = []; deepwick.session.onEvent((event) => events.push(event)); 0');
    }
    await world.stage(
      { type: 'teleport', player: 1, tile: LESSON_TILE + 2 },
      { type: 'teleport', player: 2, tile: LESSON_TILE - 2 },
    );
    await host.until((view) => view.me.y > 0);
    await host.dig(LESSON_TILE + 2 * NEIGHBOURS[1]);
    await friend.getByText(/Coal for 1 dig$/).waitFor();
    await host.snap('cut-host');
    await friend.snap('cut-friend');

    const thumbs = await thumbsOn(friend);
    await thumbs.push({ dig: { x: 1, y: 0 } });
    await friend.until(() => events.some(({ type }) => type === 'pieceLoosened'));
    await thumbs.lift();
    await friend.locator('.pay', { hasText: /\+\d+ Coal.*to the stash/ }).waitFor();
    await friend.snap('cut-paid');
    await host.until((view) => events.some(({ type }) => type === 'pieceShattered') && view.stash.has('coal'));
    const [hostCuts, friendCuts] = await Promise.all(
      [host, friend].map((page) => page.evaluate("events.filter(({ type }) => type === 'cut')")),
    );
    expect(hostCuts).toEqual([]);
    expect(friendCuts).toHaveLength(1);
    expect(await host.see((view) => view.stash.get('coal'))).toBe(friendCuts[0].items.coal);
    await goal(host, 'Carry the flame to');
    expect([...host.problems, ...friend.problems]).toEqual([]);
    await Promise.all([host.close(), friend.close()]);
  });

  test('two thumbs run a wick to a lantern, lose it to a snuffer, relight it and kindle the lantern', async () => {
    const world = await server.createWorld();
    const page = await playAsOwner(browser, server, world, PHONE);
    await world.stage({ type: 'give', player: 1, items: { ember_pick: 1 } }, { type: 'give', items: { coal: 30 } });
    await goal(page, 'Carry the flame to');
    const lantern = await page.see((view) => view.terrain.generator.level.hubs[0]);
    const thumbs = await thumbsOn(page);
    /** Digs and strikes its way toward a place that may move. */
    async function pushOn(place, isDone) {
      await until(async () => {
        const [me, to] = [await placeOf(page), await place()];
        if (await isDone(me)) return true;
        await thumbs.push({ walk: wayFrom(me, to), dig: wayFrom(me, to) });
      });
      await thumbs.lift();
    }
    /** The page itself lets go on arrival, since on a busy machine the test would be a few tiles late. */
    async function goToLantern() {
      const letGo = await page.see(
        ({ me }, [{ x, y }, range]) =>
          setInterval(() => Math.hypot(me.x - x, me.y - y) < range && deepwick.game.devices.release(), 5),
        [lantern, ARRIVED],
      );
      await pushOn(
        () => lantern,
        (me) => distance(me, lantern) < ARRIVED,
      );
      await page.evaluate(`clearInterval(${letGo})`);
    }

    await goToLantern();
    await page.button(/Light the lantern/).waitFor();
    await page.getByText(/^Light for \d+ steps$/).waitFor();
    await page.snap('wick-at-lantern');
    const torches = await page.see((view) =>
      [...view.fixtures]
        .filter(([, { burning }]) => burning)
        .map(([tile]) => tile)
        .sort(),
    );
    expect(torches.length).toBeGreaterThan(2);

    await world.stage({ type: 'enemy', kind: 'snuffer', tile: torches.at(-2) });
    await page.until((view, last) => !view.fixtures.get(last).burning && view.me.light === 'lamp', torches.at(-1));
    await goal(page, 'Relight the wick');
    await page.button(/Needs the wick/).waitFor();
    await page.getByText(/^Light for \d+ s$/).waitFor();
    await page.snap('wick-broken');

    const nextChore = () => page.see((view) => [...view.enemies.values()][0]?.to ?? view.status.breaks[0]);
    await pushOn(
      async () => centreOf((await nextChore()) ?? lantern.tile),
      async () => !(await nextChore()),
    );
    await page.until((view, last) => view.fixtures.get(last).burning && view.me.light === 'lit', torches.at(-1));
    await page.snap('wick-relit');
    await goToLantern();
    await page.button(/Light the lantern/).tap();
    await page.until((view) => view.stands.has(0));
    expect(page.problems).toEqual([]);
    await page.close();
  });

  test('says why the wick ends, what holds a piece up, and that a sling is empty', async () => {
    const world = await server.createWorld();
    const page = await playAsOwner(browser, server, world);
    const cave = tileAtColumn(12, 100);
    await world.stage(
      { type: 'cave', tile: cave, radius: 3 },
      { type: 'teleport', player: 1, tile: tileAtColumn(12, -1) },
    );
    await page.keyboard.down('KeyS');
    await page.getByText('The wick ends here: no Coal for a torch.').waitFor();
    await page.keyboard.up('KeyS');
    await page.keyboard.press('KeyV');
    await page.until((view) => !view.me.laysWick);

    await world.stage(
      { type: 'give', player: 1, items: { stone_pick: 1, sling: 1 } },
      { type: 'rock', tile: cave + 3, material: 'clay' },
      { type: 'rock', tile: cave + 2, material: 'cobalt' },
      { type: 'teleport', player: 1, tile: cave + 2 + NEIGHBOURS[1] },
    );
    await page.until((view) => view.me.tool === 'stone_pick' && view.me.y > 2000);
    await page.dig(cave + 3);
    await page.getByText('Holds it up: needs Iron pick').waitFor();
    await page.snap('held');
    await page.mouse.down({ button: 'right' });
    await page.getByText('Your sling is empty').waitFor();
    expect(page.problems).toEqual([]);
    await page.close();
  });
});
