import { expect, test } from 'vitest';
import { viewOf } from '../../../server/world/views.ts';
import { recipesInReach } from '../../../shared/features/crafting/recipes.ts';
import { byId } from '../../support/mods.ts';
import { balance, comeOnline, goOffline, plainWorld, stashOf } from '../../support/rules.ts';
import {
  act,
  arena,
  bagOf,
  content,
  give,
  refusalOf,
  run,
  stage,
  standAt,
  violations,
  wait,
} from '../../support/world.ts';

const BRONZE = byId(content.recipes, 'bronze_pick');

test.each(content.recipes)(
  'the recipe $id draws on the bag first and then on the stash, all or nothing',
  ({ id, makes, count, cost }) => {
    const world = plainWorld();
    const [[item, needed], ...rest] = Object.entries(cost);
    give(world, undefined, Object.fromEntries(rest));
    if (needed > 1) give(world, 1, { [item]: needed - 1 });
    expect(act(world, 1, { type: 'craft', recipe: id })).toEqual([
      { type: 'refused', reason: 'missing', items: { [item]: 1 }, to: 1 },
    ]);
    give(world, undefined, { [item]: 3 });
    act(world, 1, { type: 'craft', recipe: id });
    expect({ bag: bagOf(world, 1), tool: world.crew.get(1).tool }).toEqual(
      world.catalog.tools.has(makes) ? { bag: {}, tool: makes } : { bag: { [makes]: count }, tool: '' },
    );
    expect(stashOf(world)).toEqual({ [item]: 2 });
    expect(violations(world)).toEqual([]);
  },
);

test('a pick is bought once for the whole crew: those online, those away and those who join later', () => {
  const world = plainWorld({ players: 3 });
  goOffline(world, 3);
  give(world, undefined, BRONZE.cost);
  expect(act(world, 1, { type: 'craft', recipe: BRONZE.id })).toContainEqual(
    expect.objectContaining({ type: 'pickBought', tool: 'bronze_pick' }),
  );
  for (const player of [3, 4]) comeOnline(world, player);
  for (const { id, tool } of world.crew.values()) expect(tool, `player ${id}`).toBe('bronze_pick');
  give(world, undefined, BRONZE.cost);
  expect(refusalOf(world, 2, { type: 'craft', recipe: BRONZE.id })).toBe('not-needed');
});

test('joining again does not mend a pick', () => {
  const world = plainWorld();
  give(world, undefined, BRONZE.cost);
  act(world, 1, { type: 'craft', recipe: BRONZE.id });
  arena(world, 1);
  world.crew.get(1).picks.set('bronze_pick', 0);
  goOffline(world, 1);
  comeOnline(world, 1);
  expect(world.crew.get(1).picks.get('bronze_pick')).toBe(0);
});

test.each([1, 8])('a pick costs its recipe with %i online, also under a mod that sets pickCrewGrowth', (players) => {
  const world = plainWorld({ players, edit: (data) => Object.assign(data.balance.crafting, { pickCrewGrowth: 0.5 }) });
  give(world, undefined, BRONZE.cost);
  act(world, 1, { type: 'craft', recipe: BRONZE.id });
  expect(Object.fromEntries(world.ledger.spent)).toEqual(BRONZE.cost);
});

test('picks mend by themselves in a lit cavern, and not in the tunnels', () => {
  const world = plainWorld();
  const { picks } = world.crew.get(1);
  stage(world, { type: 'hub', hub: 0, lit: true }, { type: 'give', player: 1, items: { stone_pick: 1 } });
  arena(world, 1);
  picks.set('stone_pick', 0);
  wait(world, 5);
  expect(picks.get('stone_pick')).toBe(0);
  standAt(world, 1, world.terrain.generator.level.hubs[0].tile);
  wait(world, balance.crafting.pickMendSeconds);
  expect(picks.get('stone_pick')).toBe(byId(content.tools, 'stone_pick').durability);
});

test('recipes appear as they come within reach', () => {
  const world = plainWorld();
  const shown = () => recipesInReach(viewOf(world, world.crew.get(1))).map(({ id }) => id);
  const picksShown = () => shown().filter((id) => world.catalog.tools.has(id));
  expect(picksShown()).toEqual(['stone_pick']);
  expect(shown()).not.toContain('excavator');
  give(world, 1, { bronze_pick: 1 });
  expect(picksShown()).toEqual(['iron_pick']);
  expect(shown()).toContain('excavator');
});

test('each material that is worth a message has a use', () => {
  const costs = [...content.recipes.map(({ cost }) => cost), balance.ritual.offering];
  const wanted = [...costs.flatMap(Object.keys), ...balance.charms.strengthening.map(({ item }) => item)];
  expect(content.items.filter(({ id, use, plentiful }) => !use && !plentiful && !wanted.includes(id))).toEqual([]);
});

test("storing all leaves what has a use, the sling's stones and the lantern's coal", () => {
  const world = plainWorld({ players: 2 });
  give(world, 1, { sling: 1, stone: 5, coal: 5, torch: 2, tin: 3 });
  give(world, 2, { stone: 4 });
  for (const player of [1, 2]) act(world, player, { type: 'storeAll' });
  expect(bagOf(world, 1)).toEqual({ sling: 1, stone: 5, coal: 5, torch: 2 });
  expect(stashOf(world)).toEqual({ tin: 3, stone: 4 });
});

test('the stash is reached at a haven alone, and two who take the same pile share it', () => {
  const world = plainWorld({ players: 2 });
  give(world, undefined, { tin: 5 });
  run(
    world,
    [1, 2].map((player) => ({ type: 'action', player, action: { type: 'take', item: 'tin', count: 4 } })),
  );
  expect({ first: bagOf(world, 1), second: bagOf(world, 2), stash: stashOf(world) }).toEqual({
    first: { tin: 4 },
    second: { tin: 1 },
    stash: {},
  });
  arena(world, 2);
  expect(refusalOf(world, 1, { type: 'store', item: 'tin', count: 1 })).toBe('not-at-haven');
});
