import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadWorld } from '../../../server/save/load.ts';
import { unpackArchive } from '../../../server/store/archive.ts';
import { moveAll } from '../../../server/world/items.ts';
import { draftOnOffer } from '../../../shared/features/charms/draft.ts';
import { ROCK_ROWS, tileAtColumn } from '../../../shared/hex/tile.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import { hash } from '../../../shared/worldgen/random.ts';
import expected from '../../fixtures/format-1/expected.json';
import { factsOfFormat1 } from '../../support/facts.ts';
import { balance, comeOnline, cutAt, eventsOf, reloaded, ringed } from '../../support/rules.ts';
import { act, content, give, violations } from '../../support/world.ts';

const { records } = await unpackArchive(readFileSync('test/fixtures/format-1/late-game.deepwick'));
const openIt = () => runToEnd(loadWorld(content, records));

/** Of every tile in the 100 columns on each side of the camp, down to the bottom. */
function hashOfTerrain({ terrain }) {
  let sum = 0;
  for (let row = -10; row < ROCK_ROWS; row++)
    for (let column = -100; column <= 100; column++) sum = hash(sum, 0, terrain.indexAt(tileAtColumn(column, row)));
  return sum;
}

test('the pinned world of 0.1.0 opens with every item and building, and its terrain tile for tile', () => {
  const world = openIt();
  expect(factsOfFormat1(world)).toEqual(expected.facts);
  // As the code of 0.1.0 works it out.
  expect(hashOfTerrain(world)).toBe(3753240497);
  expect(violations(world)).toEqual([]);
});

test('each pick that someone had in it belongs to the whole crew', () => {
  const world = openIt();
  const had = new Set(expected.facts.players.flatMap(({ picks }) => Object.keys(picks)));
  comeOnline(world, 99);
  expect(new Set(world.crew.get(99).picks.keys())).toEqual(had);
});

test('it takes the new rules: its lit lanterns offer charms, and its rock can be cut', () => {
  const world = openIt();
  comeOnline(world, 1);
  expect(draftOnOffer(world, world.crew.get(1)).charms).toHaveLength(balance.charms.offered);
  expect(eventsOf(cutAt(world, ringed(world).neck), 'cut')).toHaveLength(1);
  expect(violations(reloaded(world))).toEqual([]);
});

test.each([
  ['bronze_pick', { copper: 120, tin: 80 }],
  ['iron_pick', { iron: 280, silver: 70 }],
  ['cobalt_pick', { cobalt: 280, gold: 70 }],
  ['ember_pick', { emberite: 240, gold: 140 }],
])('it has no lodes, so the ore that bought the %s in 0.1.0 still does', (recipe, items) => {
  const world = openIt();
  comeOnline(world, 99);
  world.status.picks = [];
  moveAll(world, world.stash, world.ledger.spent);
  give(world, 99, items);
  expect(eventsOf(act(world, 99, { type: 'craft', recipe }), 'pickBought')).toHaveLength(1);
});
