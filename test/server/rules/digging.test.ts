import { expect, test } from 'vitest';
import { rollYield } from '../../../server/features/digging/apply-dig.ts';
import { pocketAt } from '../../../server/features/discoveries/discoveries.ts';
import { judgeDig } from '../../../shared/features/digging/dig-rules.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { NEIGHBOURS, offsetsWithin, tileAtColumn, tileUnder } from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import { Random } from '../../../shared/worldgen/random.ts';
import {
  act,
  arena,
  bagOf,
  carve,
  content,
  contentWith,
  digAt,
  give,
  inputOf,
  isLikely,
  newWorld,
  quietContent,
  refusalOf,
  run,
  stage,
  standAt,
  violations,
  wait,
} from '../../support/world.ts';

/** Two players beside one tile of this material, in the stone band unless told. */
function facing(material, pick, { row = 100, data = quietContent } = {}) {
  const world = newWorld({ players: 2, with: data });
  const places = carve(world, '1 # #\n2 # #', row);
  const tile = places[1] + 1;
  stage(world, { type: 'rock', tile, material });
  if (pick !== undefined) for (const player of [1, 2]) give(world, player, { [pick]: 1 });
  const me = world.crew.get(1);
  return { world, tile, me, judge: (at = tile) => judgeDig(world, me, statsOf(world.catalog, me), at) };
}
const swingAt = (player, target) => inputOf(player, { use: Use.swing, target });

test('a refusal says whether the tile is empty, out of reach or buried', () => {
  const { judge, tile } = facing('stone', 'stone_pick');
  expect([tile - 1, tile + 1, tile + 2].map((at) => judge(at).reason)).toEqual(['empty', 'buried', 'out-of-reach']);
});

test('too hard names the lowest pick that would do', () => {
  expect(facing('stone').judge()).toMatchObject({ reason: 'too-hard', needs: { id: 'stone_pick' } });
  expect(facing('cobalt', 'stone_pick').judge()).toMatchObject({ reason: 'too-hard', needs: { id: 'iron_pick' } });
});

test('hands dig whatever lies in the soft bands, a chest yields to anything, and an empty list breaks all', () => {
  expect(
    [facing('stone', undefined, { row: 30 }), facing('chest'), facing('heartglass', 'ember_pick')].map(
      ({ judge }) => judge().ok,
    ),
  ).toEqual([true, true, true]);
});

test("one digger takes the material's time over the tool's speed", () => {
  const { world, tile } = facing('stone', 'bronze_pick');
  expect(digAt(world, 1, tile).ticks).toBe(Math.round((1.4 / 2.6) * 20));
});

test('damage stays when the digger stops, and two diggers add up', () => {
  const { world, tile, judge } = facing('tin', 'stone_pick');
  const { ticks } = judge();
  run(world, () => [swingAt(1, tile)], 11);
  wait(world, 30);
  expect(world.terrain.crackStageAt(tile)).toBe(2);
  run(world, () => [swingAt(1, tile), swingAt(2, tile)], Math.ceil((ticks - 11) / 2) - 1);
  expect(world.terrain.isOpen(tile)).toBe(false);
  run(world, [swingAt(1, tile), swingAt(2, tile)]);
  expect(world.terrain.isOpen(tile)).toBe(true);
});

test('two players who finish one tile in the same tick get one yield', () => {
  const { world, tile } = facing('stone', 'stone_pick');
  world.terrain.damage(tile, 0.999);
  const events = run(world, [swingAt(1, tile), swingAt(2, tile)]);
  expect(events).toEqual([{ type: 'mined', tile, items: { stone: 1 }, to: 1 }]);
  expect([bagOf(world, 1), bagOf(world, 2), world.deeds.tilesDug]).toEqual([{ stone: 1 }, {}, 1]);
});

test('overreach costs four times the wear, at exactly one tier above', () => {
  const wearOf = (material, data) => {
    const { world, tile, me } = facing(material, 'stone_pick', { data });
    digAt(world, 1, tile);
    return 400 - me.picks.get('stone_pick');
  };
  expect(['dirt', 'stone', 'slate'].map((material) => wearOf(material))).toEqual([1, 1, 4]);
  expect(
    wearOf(
      'granite',
      contentWith(({ tools }) => tools[0].materials.push('granite')),
    ),
  ).toBe(1);
});

test('each pick reaches one tier above its own, and digs half as fast again as the one before', () => {
  for (const [index, { materials, maxTier, speed }] of content.tools.entries()) {
    const tiers = content.materials
      .filter(({ id }) => materials.length === 0 || materials.includes(id))
      .map(({ tier }) => tier);
    expect(Math.max(...tiers)).toBe(maxTier + 1);
    expect(speed / (content.tools[index - 1]?.speed ?? 1)).toBeGreaterThan(1.45);
  }
});

test('a worn-out pick gives way to the next best, then to hands, and can be repaired', () => {
  const { world, tile, me } = facing('stone', 'stone_pick');
  give(world, 1, { bronze_pick: 1, copper: 3, stone: 4 });
  me.picks.set('bronze_pick', 1).set('stone_pick', 1);
  expect(digAt(world, 1, tile).events).toContainEqual({ type: 'pickWornOut', tool: 'bronze_pick', to: 1 });
  expect(me.tool).toBe('stone_pick');
  stage(world, { type: 'rock', tile, material: 'stone' });
  digAt(world, 1, tile);
  expect(me.tool).toBe('');
  act(world, 1, { type: 'repairPick', tool: 'bronze_pick' });
  expect([me.tool, me.picks.get('bronze_pick'), bagOf(world, 1)]).toEqual(['bronze_pick', 900, {}]);
});

test('entry i of the yield weights is the weight of i + 1 units, and without weights the yield is one', () => {
  const random = new Random(1);
  const yields = Array.from({ length: 20_000 }, () => rollYield({ yieldWeights: [6, 0, 3, 1] }, random.next()));
  expect(
    [0.6, 0, 0.3, 0.1].map((chance, index) =>
      isLikely(yields.filter((units) => units === index + 1).length, 20_000, chance),
    ),
  ).not.toContain(false);
  expect(rollYield({}, 0.99)).toBe(1);
});

test('bare hands lead to a pick by a tree and a boulder, and both grow back once nobody is in the way', () => {
  const world = newWorld();
  const me = world.crew.get(1);
  const home = tileUnder(me.x, me.y);
  const [tree, boulder] = ['tree', 'boulder'].map((id) =>
    offsetsWithin(20)
      .map((step) => home + step)
      .find((tile) => world.terrain.materialAt(tile)?.id === id),
  );
  for (const tile of [tree, boulder]) {
    standAt(
      world,
      1,
      NEIGHBOURS.map((step) => tile + step).find((near) => world.terrain.isOpen(near)),
    );
    digAt(world, 1, tile);
  }
  standAt(world, 1, boulder);
  expect(refusalOf(world, 1, { type: 'craft', recipe: 'stone_pick' })).toBe('not-at-haven');
  wait(world, 50);
  expect([tree, boulder].map((tile) => world.terrain.isOpen(tile))).toEqual([false, true]);
  standAt(world, 1, home);
  act(world, 1, { type: 'craft', recipe: 'stone_pick' });
  wait(world, 4);
  expect([me.tool, world.terrain.isOpen(boulder)]).toEqual(['stone_pick', false]);
});

test('pockets hang on the secret and not on the seed, each at its own chance', () => {
  const tiles = Array.from({ length: 100_000 }, (_, index) =>
    tileAtColumn(index % 1000, 100 + Math.floor(index / 1000)),
  );
  const [first, second, third] = [
    [1, 7],
    [2, 7],
    [1, 8],
  ].map(([seed, secret]) => {
    const world = newWorld({ seed, secret, with: content });
    return tiles.map((tile) => pocketAt(world, tile)?.id);
  });
  expect([first.join() === second.join(), first.join() === third.join()]).toEqual([true, false]);
  for (const { id, chance } of content.discoveries.pockets)
    expect(isLikely(first.filter((found) => found === id).length, tiles.length, chance), id).toBe(true);
});

const onlyPocket = (id) =>
  contentWith(({ discoveries }) => {
    discoveries.pockets = [{ ...discoveries.pockets.find((pocket) => pocket.id === id), chance: 1 }];
  });

test('a discovery pays once, even if its tile refills', () => {
  const { world, tile } = facing('stone', 'stone_pick', { data: onlyPocket('roots') });
  expect(digAt(world, 1, tile).events[0]).toMatchObject({ items: { stone: 1, root: 1 }, special: 'Strange root' });
  stage(world, { type: 'rock', tile, material: 'stone' });
  expect(digAt(world, 1, tile).events).toEqual([{ type: 'mined', tile, items: { stone: 1 }, to: 1 }]);
});

test('a chest pays loot of its depth', () => {
  const { world, tile } = facing('chest');
  const [{ special, items }] = digAt(world, 1, tile).events;
  const atDepth = content.discoveries.chestLoot
    .filter(({ fromRow, toRow }) => fromRow <= 100 && toRow >= 100)
    .map(({ item }) => item);
  expect([special, Object.keys(items).length > 0]).toEqual(['Treasure chest', true]);
  expect(atDepth).toEqual(expect.arrayContaining(Object.keys(items)));
});

test('a spring heals those near, and gas hurts them until it clears', () => {
  const [spring, gas] = ['water', 'gas'].map((id) => facing('stone', 'stone_pick', { data: onlyPocket(id) }));
  for (const { world, tile, me } of [spring, gas]) {
    world.status.phase = 'rest';
    me.hp = 80;
    digAt(world, 1, tile);
    wait(world, 12);
    expect(violations(world)).toEqual([]);
  }
  expect([spring.me.hp, gas.me.hp, gas.world.fixtures.size]).toEqual([100, 80 - 8 * 6, 0]);
});

test('an ambush wakes enemies, but not in a peaceful world', () => {
  const woken = ['normal', 'peaceful'].map((difficulty) => {
    const world = newWorld({ with: onlyPocket('ambush'), difficulty });
    const centre = arena(world, 12, 100);
    give(world, 1, { ember_pick: 1 });
    standAt(world, 1, centre + 12);
    digAt(world, 1, centre + 13);
    return world.enemies.size;
  });
  expect(woken).toEqual([3, 0]);
});
