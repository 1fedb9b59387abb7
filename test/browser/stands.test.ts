import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { sceneOf } from '../../shared/features/lanterns/terms.ts';
import { NEIGHBOURS } from '../../shared/hex/tile.ts';
import { launchBrowser, noBrowser, playAsOwner } from '../support/browser.ts';
import { plugGamepad } from '../support/gamepad.ts';
import { cleanUp, startServer, untilValue } from '../support/server.ts';
import { newWorld, stage } from '../support/world.ts';

const A = 0;
const SEED = 1;

/* These run in the page. */
const wasSaid = (_, start) => deepwick.feed.lines.value.some(({ text }) => text.includes(start));
function nearestHeap({ stands, me, terrain }) {
  const heaps = [...stands.values()].flatMap((stand) => stand.heaps).filter((heap) => !terrain.loose.has(heap));
  const [tile] = heaps.sort((a, b) => plane.distanceToTile(me, a) - plane.distanceToTile(me, b));
  return tile && { tile, within: 80 };
}

describe.skipIf(noBrowser)('a kindled lantern', () => {
  let [server, browser, world, page, pad] = [];
  beforeAll(async () => {
    [server, browser] = [await startServer(), await launchBrowser()];
  });
  afterEach(async () => {
    await page.close();
    expect(page.problems).toEqual([]);
  });
  afterAll(cleanUp);

  const twin = newWorld({ seed: SEED });
  const { hubs } = twin.terrain.generator.level;
  const first = hubs.findIndex(({ band }) => band !== hubs[0].band);

  async function kindle(hub, viewport, ...before) {
    world = await server.createWorld({ difficulty: 'normal', seed: SEED });
    page = await playAsOwner(browser, server, world, { viewport });
    pad = await plugGamepad(page);
    await world.stage(
      ...hubs
        .flatMap(({ band }, above) => (band < hubs[hub].band ? { type: 'hub', hub: above, lit: true } : []))
        .slice(0, 1),
      ...before,
      { type: 'wick', hub },
      { type: 'give', player: 1, items: { stone_pick: 1, coal: 60 } },
      { type: 'health', player: 1, hp: 60_000 },
      { type: 'teleport', player: 1, tile: hubs[hub].tile + 2 },
    );
    await page.button(/Light the lantern/).waitFor();
    await pad.press(A);
  }

  /** The pad walks straight, and can stick on rock. Heaps fall at random, so it is put beside one until a cut feeds. */
  async function feedByHeap() {
    await page.evaluate(() => {
      const note = () =>
        Object.assign(window, { wasFed: window.wasFed || /\+\d+% flame/.test(document.body.textContent) });
      new MutationObserver(note).observe(document.body, { childList: true, characterData: true, subtree: true });
    });
    await pad.chase([nearestHeap]);
    let [tries, nextTick] = [0, 0];
    async function tryHeap() {
      const seen = await page.see(({ stands, tick }) => ({
        tick,
        wasFed: window.wasFed,
        stand: [...stands.values()][0],
      }));
      const heaps = seen.stand?.heaps ?? [];
      if (seen.wasFed || seen.tick < nextTick || heaps.length === 0) return seen;
      nextTick = seen.tick + 100;
      const heap = heaps[tries % heaps.length];
      await world.stage({ type: 'teleport', player: 1, tile: heap + 2 * NEIGHBOURS[tries++ % 6] });
      return seen;
    }
    await untilValue(tryHeap, ({ wasFed }) => wasFed);
    await page.snap('stand-fed');
    await pad.chase([]);
  }

  test('is drained in a stand, fed by holding dig on a heap, and earns its stars', async () => {
    await kindle(first, { width: 1280, height: 720 });
    await page.getByRole('img', { name: '3 of 3 stars' }).waitFor();
    await page.snap('stand-begun');
    await page.getByRole('img', { name: '2 of 3 stars' }).waitFor();
    await page.snap('stand-drained');
    await feedByHeap();
    await world.stage({ type: 'stand', hub: first, progress: 1 });
    await page.until(wasSaid, '★');
    await page.snap('stand-won');
  });

  test("that is not its band's first is lit by cutting the rock that falls", async () => {
    stage(twin, { type: 'hub', hub: first, lit: true });
    const hub = hubs.findIndex(
      ({ band }, each) => band === hubs[first].band && each !== first && sceneOf(twin, each) === 'rockfall',
    );
    await kindle(hub, { width: 390, height: 760 }, { type: 'hub', hub: first, lit: true });
    await page.getByText('Feed the lantern').first().waitFor();
    await page.snap('rockfall');
    await pad.chase([nearestHeap]);
    await page.until(wasSaid, 'The lantern is lit');
    await page.snap('rockfall-lit');
  });
});
