import { expect, test } from 'vitest';
import { payFrom } from '../../../server/world/items.ts';
import { takeJournalNotes } from '../../../server/world/journal.ts';
import { ritualTerms } from '../../../shared/features/ritual/terms.ts';
import { MACHINE } from '../../../shared/protocol/journal.ts';
import { act, carve, give, newWorld, refusalOf } from '../../support/world.ts';

const linesOf = (world) =>
  takeJournalNotes(world).map(({ player, act, item, count }) => `${player} ${act} ${count} ${item}`.trim());

test('the journal notes what a player really took, took up and proposed, and nothing that was refused', () => {
  const world = newWorld({ players: 3, difficulty: 'peaceful' });
  give(world, undefined, { wood: 5 });
  for (const count of [2, 100, 1]) act(world, 1, { type: 'take', item: 'wood', count });
  act(world, 3, { type: 'take', item: 'wood', count: 1 });
  expect(refusalOf(world, 3, { type: 'proposeRitual', bias: 0 })).toBe('missing');
  give(world, 2, ritualTerms(world, 0).cost);
  act(world, 2, { type: 'proposeRitual', bias: 0 });
  const { t: tile } = carve(world, '1 t');
  give(world, 1, { torch: 1 });
  act(world, 1, { type: 'place', item: 'torch', tile, side: 0 });
  act(world, 1, { type: 'remove', tile });
  expect(linesOf(world)).toEqual(['1 took 5 wood', '2 proposedRitual 1', '1 tookUp 1 torch']);
  expect(linesOf(world)).toEqual([]);
});

test("crafting notes the part of its cost that the stash paid, and none of the bag's", () => {
  const world = newWorld({ players: 2, difficulty: 'peaceful' });
  const { cost } = world.catalog.recipes.get('torch');
  give(world, 2, cost);
  for (let round = 0; round < 3; round++) give(world, undefined, cost);
  for (let round = 0; round < 4; round++) act(world, 2, { type: 'craft', recipe: 'torch' });
  expect(linesOf(world)).toEqual(Object.entries(cost).map(([item, count]) => `2 spent ${3 * count} ${item}`));
});

test('what is paid from the stash with no bag beside it is put down to a machine', () => {
  const world = newWorld();
  give(world, undefined, { coal: 2 });
  payFrom(world, [world.stash], { coal: 2 });
  expect(linesOf(world)).toEqual([`${MACHINE} spent 2 coal`]);
});
