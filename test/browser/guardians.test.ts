import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { lanternTerms } from '../../shared/features/lanterns/terms.ts';
import { launchBrowser, noBrowser, PATIENCE_MS, playAsOwner } from '../support/browser.ts';
import { plugGamepad } from '../support/gamepad.ts';
import { cleanUp, startServer, until } from '../support/server.ts';
import { content } from '../support/world.ts';

const A = 0;
const WAVE = content.enemies.filter(({ hurtBy }) => hurtBy === 'anything');

/* These run in the page. */
const wasSaid = (_, line) => deepwick.feed.lines.value.some(({ text }) => text === line);
const isShown = (_, text) =>
  [...document.querySelectorAll('.guardian, .goal')].some(({ textContent }) => textContent.includes(text));
const hasSurfaced = (view) =>
  [...view.enemies.values()].some((each) => each.kind.hurtBy !== 'anything' && !each.isBuried);

/* What the digger wishes to strike, or to walk to. */
function attacker(view, cavern) {
  const isPressing = ({ to, aim }) => aim === cavern.tile || plane.distanceToTile(view.me, to) < 96;
  const enemy = [...view.enemies.values()].find(
    (each) => each.kind.hurtBy === 'anything' && !each.isBuried && isPressing(each),
  );
  return enemy && { tile: enemy.to };
}
function lair(view) {
  const borer = [...view.enemies.values()].find(({ kind, from, to }) => kind.hurtBy === 'cuts' && from === to);
  return borer && !view.terrain.loose.has(borer.to) && { tile: borer.to, within: 64 };
}
function guardian(view) {
  const enemy = [...view.enemies.values()].find(({ kind }) => kind.hurtBy !== 'anything');
  return enemy && { tile: enemy.to };
}
function snuffedTorch({ status: { breaks } }) {
  return breaks.length > 0 && !document.querySelector('.guardian.open') && { tile: breaks[0], within: 12 };
}
function coldBrazier(view) {
  const cold = [...view.stands.values()].flatMap(({ braziers }) => braziers).find(({ isLit }) => !isLit);
  return cold && { tile: cold.tile, within: 12 };
}

describe.skipIf(noBrowser)('with a gamepad', () => {
  let [server, browser, world, page, pad, hub, cavern] = [];
  beforeAll(async () => {
    [server, browser] = [await startServer(), await launchBrowser()];
  });
  afterEach(async () => {
    await page.close();
    expect(page.problems).toEqual([]);
  });
  afterAll(cleanUp);

  /** Kindles the lantern that a guardian keeps, and waits for its entrance. */
  async function wake(kind, name) {
    world = await server.createWorld({ difficulty: 'normal' });
    page = await playAsOwner(browser, server, world);
    pad = await plugGamepad(page);
    const { hubs, heart } = await page.see(({ terrain: { generator } }) => ({
      hubs: generator.level.hubs,
      heart: generator.level.heart,
    }));
    hub = hubs.findIndex((_, index) => lanternTerms({ content }, { hubs, heart }, index).guardian === kind);
    cavern = hubs[hub];
    const oneInEachBand = new Map(hubs.map(({ band }, index) => [index === heart ? -1 : band, index]));
    oneInEachBand.delete(-1);
    await world.stage(
      ...(hub === heart ? [...oneInEachBand.values()] : []).map((lit) => ({ type: 'hub', hub: lit, lit: true })),
      { type: 'hub', hub, lit: false },
      { type: 'wick', hub },
      { type: 'give', player: 1, items: { ember_pick: 1, coal: 60 } },
      { type: 'health', player: 1, hp: 60_000 },
      { type: 'teleport', player: 1, tile: cavern.tile + 2 },
    );
    await page.button(/Light it, and wake/).waitFor();
    await pad.press(A);
    await pad.chase([attacker], cavern);
    await outlast(wasSaid, `${name} wakes`);
    await outlast(isShown, `${name}, phase 1 of 3`);
  }

  /** Waits for something, with the stand's wave over and what is left of it weak. */
  function outlast(read, arg) {
    const waited = async () => {
      await world.stage(
        { type: 'stand', hub, progress: 1 },
        ...WAVE.map(({ id }) => ({ type: 'wound', kind: id, share: 0 })),
      );
      await page.waitForTimeout(150);
      return page.see(read, arg);
    };
    return until(waited, `${read} ${arg}`, PATIENCE_MS);
  }

  test('the Borer is slain by digging the ring round it', async () => {
    await wake('borer', 'The Borer');
    await outlast(isShown, 'Dig the ring round it');
    await world.stage({ type: 'wound', kind: 'borer', share: 0.1 });
    await outlast(isShown, 'phase 3 of 3');
    await pad.chase([attacker, lair], cavern);
    await outlast(() => deepwick.game.hands.rim.guide.ring?.toDig.size < 9);
    await page.snap('borer-ring');
    await outlast(wasSaid, 'The Borer is slain');
    await page.snap('borer-slain');
  });

  test('the Moth puts out the wick, and is slain once the torches are relit', async () => {
    await wake('moth', 'The Moth');
    await pad.chase([attacker, (_, { tile }) => ({ tile: tile + 6 })], cavern);
    await outlast(hasSurfaced);
    await outlast((view) => view.status.breaks.length > 0 && document.querySelector('.guardian:not(.open)') !== null);
    await page.snap('moth-dark');
    await pad.chase([attacker, snuffedTorch, guardian], cavern);
    await outlast(isShown, 'It is in the light');
    await page.snap('moth-lit');
    await world.stage({ type: 'wound', kind: 'moth', share: 0.02 });
    await outlast(wasSaid, 'The Moth is slain');
  });

  test('the Warden is slain once the wick reaches each brazier, and the owner begins a world under the curse that this opens', async () => {
    await wake('warden', 'Warden of the Heart');
    await outlast(isShown, 'Lead the wick to each brazier');
    await outlast(hasSurfaced);
    await page.snap('warden-warded');
    await pad.chase([attacker, snuffedTorch, coldBrazier, guardian], cavern);
    await outlast(isShown, 'The braziers burn');
    await page.snap('warden-open');
    await world.stage({ type: 'wound', kind: 'warden', share: 0.01 });
    await outlast(wasSaid, 'Warden of the Heart is slain');

    await page.getByText('A curse is open: The Draught.').waitFor();
    await page.snap('victory');
    await page.button('Begin a new world under The Draught').click();
    await page.button('Yes, begin anew').click();
    await page.getByText('Curse: The Draught.').waitFor();
    await page.snap('cursed');
  });
});
