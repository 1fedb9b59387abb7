import { expect, test } from 'vitest';
import { writeFill } from '../../../server/world/fill.ts';
import { finish } from '../../../server/world/work.ts';
import { CAMP_HAVEN, havenAt } from '../../../shared/features/travel/havens.ts';
import { NEIGHBOURS, tileUnder } from '../../../shared/hex/tile.ts';
import { TileSet } from '../../../shared/hex/tile-set.ts';
import { Use } from '../../../shared/protocol/input.ts';
import {
  act,
  arena,
  bagOf,
  content,
  give,
  inputOf,
  newWorld,
  refusalOf,
  run,
  stage,
  standAt,
  violations,
  wait,
} from '../../support/world.ts';

const knockDown = (world, player) => stage(world, { type: 'health', player, hp: 0 });
const join = (world, player) => run(world, [{ type: 'join', player, name: `Digger ${player}` }]);
const leave = (world, player) => run(world, [{ type: 'leave', player }]);

function fallAt(world, player, tile, items) {
  standAt(world, player, tile);
  give(world, player, items);
  knockDown(world, player);
  act(world, player, { type: 'giveUp' });
}

test.each(content.recipes)(
  'the recipe $id draws on the bag first and then on the stash, all or nothing',
  ({ id, makes, count, cost }) => {
    const world = newWorld();
    const [[item, needed], ...rest] = Object.entries(cost);
    give(world, undefined, Object.fromEntries(rest));
    if (needed > 1) give(world, 1, { [item]: needed - 1 });
    expect(act(world, 1, { type: 'craft', recipe: id })).toEqual([
      { type: 'refused', reason: 'missing', items: { [item]: 1 }, to: 1 },
    ]);
    give(world, undefined, { [item]: 3 });
    act(world, 1, { type: 'craft', recipe: id });
    const isTool = world.catalog.tools.has(makes);
    expect([bagOf(world, 1), world.crew.get(1).tool]).toEqual(isTool ? [{}, makes] : [{ [makes]: count }, '']);
    expect([Object.fromEntries(world.stash), violations(world)]).toEqual([{ [item]: 2 }, []]);
  },
);

test('the stash is reached at a haven alone, and two who take the same pile share it', () => {
  const world = newWorld({ players: 2 });
  give(world, 1, { coal: 5, torch: 2 });
  act(world, 1, { type: 'storeAll' });
  run(
    world,
    [1, 2].map((player) => ({ type: 'action', player, action: { type: 'take', item: 'coal', count: 4 } })),
  );
  expect([bagOf(world, 1), bagOf(world, 2), world.stash.size]).toEqual([{ torch: 2, coal: 4 }, { coal: 1 }, 0]);
  arena(world, 2);
  expect(refusalOf(world, 1, { type: 'store', item: 'coal', count: 1 })).toBe('not-at-haven');
});

test('food heals up to full health, and is not wasted at it', () => {
  const world = newWorld();
  arena(world, 2);
  stage(world, { type: 'give', player: 1, items: { stew: 2 } }, { type: 'health', player: 1, hp: 50 });
  act(world, 1, { type: 'eat', item: 'stew' });
  expect([world.crew.get(1).hp, refusalOf(world, 1, { type: 'eat', item: 'stew' }), bagOf(world, 1)]).toEqual([
    100,
    'not-needed',
    { stew: 1 },
  ]);
});

test("a newcomer to an advanced crew gets a pick one tier below the crew's best, once", () => {
  const world = newWorld();
  give(world, 1, { stone_pick: 1 });
  join(world, 2);
  give(world, 1, { iron_pick: 1 });
  join(world, 3);
  give(world, 1, { ember_pick: 1 });
  for (const player of [2, 3]) [leave, join].map((move) => move(world, player));
  expect([2, 3].map((player) => [...world.crew.get(player).picks.keys()])).toEqual([[], ['bronze_pick']]);
});

test('an empty world stands still', () => {
  const world = newWorld();
  stage(world, { type: 'enemy', kind: 'mite', tile: arena(world, 9) + 8 });
  leave(world, 1);
  const before = JSON.stringify([[...world.enemies], world.phaseTicks]);
  wait(world, 20);
  expect([world.enemies.size, JSON.stringify([[...world.enemies], world.phaseTicks])]).toEqual([1, before]);
});

test('there is no friendly fire', () => {
  const world = newWorld({ players: 2 });
  standAt(world, 2, arena(world, 4) + 1);
  give(world, 1, { ember_pick: 1, sling: 1, stone: 9 });
  for (const use of [Use.swing, Use.shoot]) run(world, () => [inputOf(1, { use, facing: 0 })], 30);
  expect([world.crew.get(2).hp, bagOf(world, 1).stone]).toEqual([100, 6]);
});

test('a crewmate who stays close revives a player who is down', () => {
  const world = newWorld({ players: 2 });
  const centre = arena(world, 5);
  knockDown(world, 1);
  expect(refusalOf(world, 1, { type: 'recall' })).toBe('down');
  act(world, 2, { type: 'revive', player: 1 });
  wait(world, 1);
  standAt(world, 2, centre + 4);
  wait(world, 3);
  expect([world.crew.get(1).hp, refusalOf(world, 2, { type: 'revive', player: 1 })]).toEqual([0, 'out-of-reach']);
  standAt(world, 2, centre + 1);
  act(world, 2, { type: 'revive', player: 1 });
  wait(world, 2);
  expect([world.crew.get(1).hp, world.graves.size, world.deeds.revives]).toEqual([50, 0, 1]);
});

test('otherwise they fall: the bag goes into a named gravestone, and they keep their pick and respawn at the nearest haven', () => {
  const world = newWorld({ players: 2 });
  const { hubs } = world.terrain.generator.level;
  stage(world, { type: 'hub', hub: 0, lit: true }, { type: 'hub', hub: 5, lit: false });
  const me = world.crew.get(1);
  standAt(world, 1, hubs[5].tile);
  give(world, 1, { tin: 3, stone_pick: 1 });
  knockDown(world, 1);
  wait(world, 19);
  expect(world.graves.size).toBe(0);
  wait(world, 1);
  expect([...world.graves.values()]).toMatchObject([
    { name: 'Digger 1', tile: hubs[5].tile, contents: new Map([['tin', 3]]) },
  ]);
  expect([bagOf(world, 1), me.tool, me.hp, havenAt(world, me)]).toEqual([{}, 'stone_pick', 100, 0]);
});

test('a player who falls twice before collecting has both gravestones standing', () => {
  const world = newWorld();
  const centre = arena(world, 5);
  fallAt(world, 1, centre - 3, { tin: 1 });
  fallAt(world, 1, centre + 3, { coal: 2 });
  expect(world.graves.size).toBe(2);
  for (const tile of [centre - 3, centre + 2]) {
    standAt(world, 1, tile);
    run(world);
  }
  expect([world.graves.size, bagOf(world, 1)]).toEqual([0, { tin: 1, coal: 2 }]);
});

test('a gravestone that two collect in the same tick pays once, to the fallen player, online or not', () => {
  const world = newWorld({ players: 3 });
  const tile = arena(world, 5) + 4;
  fallAt(world, 1, tile, { tin: 7 });
  leave(world, 1);
  for (const player of [2, 3]) standAt(world, player, tile);
  expect(run(world).filter(({ type }) => type === 'graveCollected')).toEqual([
    { type: 'graveCollected', by: 'Digger 2', name: 'Digger 1' },
  ]);
  expect([[1, 2, 3].map((player) => bagOf(world, player)), violations(world)]).toEqual([[{ tin: 7 }, {}, {}], []]);
});

test('a player whose tile was filled while they were away wakes on open ground', () => {
  const world = newWorld();
  const tile = arena(world, 3);
  leave(world, 1);
  finish(writeFill(world, new TileSet()));
  join(world, 1);
  const { x, y } = world.crew.get(1);
  expect([world.terrain.isOpen(tile), world.terrain.isOpen(tileUnder(x, y)), violations(world)]).toEqual([
    false,
    true,
    [],
  ]);
});

test('from a haven a player travels to any other, and to the one nearest the Dig Front', () => {
  const world = newWorld();
  const me = world.crew.get(1);
  stage(world, ...[0, 6].map((hub) => ({ type: 'hub', hub, lit: true })), { type: 'hub', hub: 7, lit: false });
  const arrivals = [0, 'digFront', 'camp'].map((to) => act(world, 1, { type: 'travel', to }) && havenAt(world, me));
  expect([arrivals, refusalOf(world, 1, { type: 'travel', to: 7 })]).toEqual([[0, 6, CAMP_HAVEN], 'not-lit']);
  arena(world, 2);
  expect(refusalOf(world, 1, { type: 'travel', to: 'camp' })).toBe('not-at-haven');
});

test('from anywhere else there is a slow recall, which a hit interrupts', () => {
  const world = newWorld();
  const me = world.crew.get(1);
  stage(world, { type: 'enemy', kind: 'mite', tile: arena(world, 3) + NEIGHBOURS[0] });
  act(world, 1, { type: 'recall' });
  expect(wait(world, 9)).toContainEqual({ type: 'recallInterrupted', to: 1 });
  run(world, [{ type: 'options', options: { difficulty: 'peaceful' } }]);
  act(world, 1, { type: 'recall' });
  wait(world, 7.5);
  expect(havenAt(world, me)).toBeUndefined();
  wait(world, 0.5);
  expect(havenAt(world, me)).toBe(CAMP_HAVEN);
});

test('chat and pings reach the whole crew, also from a player who is down', () => {
  const world = newWorld({ players: 2 });
  const tile = arena(world, 1);
  knockDown(world, 1);
  expect(
    [
      { type: 'chat', text: 'help' },
      { type: 'ping', tile },
    ].flatMap((action) => act(world, 1, action)),
  ).toEqual([
    { type: 'chat', player: 1, name: 'Digger 1', text: 'help' },
    { type: 'ping', player: 1, tile },
  ]);
});
