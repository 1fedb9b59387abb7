import { expect, test } from 'vitest';
import { pocketAt } from '../../../server/features/discoveries/discoveries.ts';
import { secretHash } from '../../../server/world/secret-hash.ts';
import { tileAtColumn } from '../../../shared/hex/tile.ts';
import { byId } from '../../support/mods.ts';
import { balance, FULL, hpOf, plainWorld, setRock } from '../../support/rules.ts';
import { carve, content, digAt, isLikely, newWorld, stage, violations, wait } from '../../support/world.ts';

/** A player who has just dug a tile of this material, where every tile hides this pocket, if one is named. */
function uncover({ material = 'stone', pocket, hp = FULL, ...options }) {
  const world = plainWorld({
    ...options,
    edit({ discoveries }) {
      if (pocket !== undefined) discoveries.pockets = [{ ...byId(content.discoveries.pockets, pocket), chance: 1 }];
    },
  });
  const tile = carve(world, '1', 100)[1] + 1;
  setRock(world, material, tile);
  stage(world, { type: 'give', player: 1, items: { stone_pick: 1 } }, { type: 'health', player: 1, hp });
  world.crew.get(1).safeUntilTick = 0;
  return { world, tile, mined: digAt(world, 1, tile).events[0] };
}

const pocketsOf = (tiles, options) => {
  const world = newWorld({ ...options, with: content });
  return Array.from(
    { length: tiles },
    (_, at) => pocketAt(world, tileAtColumn(at % 1000, 100 + Math.floor(at / 1000)))?.id,
  );
};

test('pockets hang on the secret and not on the seed', () => {
  const pockets = pocketsOf(2000, { seed: 1, secret: 7 });
  expect(pocketsOf(2000, { seed: 2, secret: 7 })).toEqual(pockets);
  expect(pocketsOf(2000, { seed: 1, secret: 8 })).not.toEqual(pockets);
});

test('each pocket comes at its own chance', () => {
  const pockets = pocketsOf(30_000);
  for (const { id, chance } of content.discoveries.pockets)
    expect(isLikely(pockets.filter((found) => found === id).length, pockets.length, chance), id).toBe(true);
});

test('the hash that hides them is SHA-256, which no number of finds inverts', () => {
  // printf 'secret message' | sha256sum
  expect(secretHash('secret', 'message')).toBe(0xbb0b5700);
});

test('a discovery pays once, even if its tile refills', () => {
  const { world, tile, mined } = uncover({ pocket: 'roots' });
  expect(mined).toMatchObject({ items: { stone: 1, root: 1 }, special: 'Strange root' });
  setRock(world, 'stone', tile);
  expect(digAt(world, 1, tile).events).toEqual([{ type: 'mined', tile, items: { stone: 1 }, isStashed: false, to: 1 }]);
});

test.each([{ material: 'chest' }, ...content.discoveries.finds])(
  'a $material pays its own loot, of its depth',
  ({ material, loot = content.discoveries.chestLoot }) => {
    const { special, items } = uncover({ material }).mined;
    const atDepth = loot.filter(({ fromRow, toRow }) => fromRow <= 100 && toRow >= 100).map(({ item }) => item);
    expect(special).toBe(byId(content.materials, material).name);
    expect(items).not.toEqual({});
    expect(atDepth).toEqual(expect.arrayContaining(Object.keys(items)));
  },
);

test.each([{ pocket: 'water' }, { material: 'lost_camp' }])('a spring heals those near: %o', (source) => {
  const { world } = uncover({ ...source, hp: FULL - 10 });
  wait(world, 10);
  expect(hpOf(world)).toBe(FULL);
  expect(violations(world)).toEqual([]);
});

test('gas hurts those near until it clears', () => {
  const { world } = uncover({ pocket: 'gas' });
  const { gasSeconds, gasDamagePerSecond } = balance.world;
  wait(world, gasSeconds + 4);
  expect(hpOf(world)).toBe(FULL - gasSeconds * Math.round(gasDamagePerSecond * balance.wick.darkHarm));
  expect(world.fixtures.size).toBe(0);
});

test.each([
  { pocket: 'ambush', difficulty: 'normal', woken: balance.world.ambushSize },
  { material: 'nest', difficulty: 'normal', woken: balance.world.ambushSize },
  { pocket: 'ambush', difficulty: 'peaceful', woken: 0 },
])('an ambush wakes enemies, but not in a peaceful world: %o', ({ woken, ...source }) => {
  const { world } = uncover(source);
  wait(world, 2);
  expect(world.enemies.size).toBe(woken);
});
