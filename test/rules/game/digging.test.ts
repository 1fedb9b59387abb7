import { expect, test } from 'vitest';
import { judgeDig, pickBreaks } from '../../../shared/features/digging/dig-rules.ts';
import { yieldAt } from '../../../shared/features/digging/yields.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { offsetsWithin, tileUnder } from '../../../shared/hex/tile.ts';
import { byId } from '../../support/mods.ts';
import { balance, plainWorld, ringAround, setRock, swingAt } from '../../support/rules.ts';
import {
  act,
  bagOf,
  carve,
  content,
  digAt,
  give,
  isLikely,
  refusalOf,
  run,
  standAt,
  wait,
} from '../../support/world.ts';

/** Two players beside one tile of this material, in the stone band unless told. */
function facing(material, pick, { row = 100, edit } = {}) {
  const world = plainWorld({ players: 2, edit });
  const tile = carve(world, '1 # #\n2 # #', row)[1] + 1;
  setRock(world, material, tile);
  if (pick !== undefined) for (const player of [1, 2]) give(world, player, { [pick]: 1 });
  const me = world.crew.get(1);
  return { world, tile, me, judge: (at = tile) => judgeDig(world, me, statsOf(world.catalog, me), at) };
}

test.each([
  { reason: 'empty', ahead: 0 },
  { reason: 'buried', ahead: 2 },
  { reason: 'out-of-reach', ahead: 3 },
])('a refusal says that the tile is $reason', ({ reason, ahead }) => {
  const { judge, tile } = facing('stone', 'stone_pick');
  expect(judge(tile - 1 + ahead)).toEqual({ ok: false, reason });
});

test('too hard names the lowest pick that would do', () => {
  expect(facing('stone').judge()).toMatchObject({ reason: 'too-hard', needs: { id: 'stone_pick' } });
  expect(facing('cobalt', 'stone_pick').judge()).toMatchObject({ reason: 'too-hard', needs: { id: 'iron_pick' } });
});

test.each([
  { rule: 'hands dig whatever lies in the soft bands', material: 'stone', row: 30 },
  { rule: 'a chest yields to anything', material: 'chest' },
  { rule: 'an empty list breaks all', material: 'heartglass', pick: 'ember_pick' },
])('$rule', ({ material, pick, row }) => {
  expect(facing(material, pick, { row }).judge().ok).toBe(true);
});

test("one digger takes the material's time over the tool's speed", () => {
  const { world, tile } = facing('stone', 'bronze_pick');
  const seconds = byId(content.materials, 'stone').digSeconds / byId(content.tools, 'bronze_pick').speed;
  expect(digAt(world, 1, tile).ticks).toBe(ticksIn(seconds));
});

test('damage stays when the digger stops, and two diggers add up', () => {
  const { world, tile } = facing('stone', 'stone_pick', {
    edit({ materials, tools }) {
      byId(materials, 'stone').digSeconds = 1;
      byId(tools, 'stone_pick').speed = 1;
    },
  });
  run(world, () => [swingAt(1, tile)], 8);
  wait(world, 30);
  expect(world.terrain.crackStageAt(tile)).toBe(2);
  run(world, () => [swingAt(1, tile), swingAt(2, tile)], 5);
  expect(world.terrain.isOpen(tile)).toBe(false);
  run(world, [swingAt(1, tile), swingAt(2, tile)]);
  expect(world.terrain.isOpen(tile)).toBe(true);
});

test('two players who finish one tile in the same tick get one yield', () => {
  const { world, tile } = facing('stone', 'stone_pick');
  world.terrain.damage(tile, 0.999);
  const events = run(world, [swingAt(1, tile), swingAt(2, tile)]);
  expect(events).toEqual([{ type: 'mined', tile, items: { stone: 1 }, isStashed: false, to: 1 }]);
  expect(Object.fromEntries(world.ledger.mined)).toEqual({ stone: 1 });
  expect(world.deeds.tilesDug).toBe(1);
});

test.each([
  { material: 'dirt', isOverreach: false },
  { material: 'stone', isOverreach: false },
  { material: 'slate', isOverreach: true },
  { material: 'granite', isOverreach: false },
])('overreach costs more wear and time, at exactly one tier above: $material', ({ material, isOverreach }) => {
  const { world, tile, me } = facing(material, 'stone_pick', {
    edit: ({ tools }) => tools[0].materials.push('granite'),
  });
  const { durabilityCost, digSeconds } = byId(content.materials, material);
  const { durability, speed } = byId(content.tools, 'stone_pick');
  const { overreachWear, overreachTime } = balance.player;
  expect(digAt(world, 1, tile).ticks).toBe(ticksIn((digSeconds * (isOverreach ? overreachTime : 1)) / speed));
  expect(durability - me.picks.get('stone_pick')).toBe(durabilityCost * (isOverreach ? overreachWear : 1));
});

test.each(content.tools)('the $name reaches one tier above its own, and digs its own rock briskly', (tool) => {
  const broken = content.materials.filter((material) => pickBreaks(tool, material));
  const ownRock = broken.find(({ kind, tier }) => kind === 'rock' && tier === tool.maxTier);
  expect(Math.max(...broken.map(({ tier }) => tier))).toBe(tool.maxTier + 1);
  expect(ownRock.digSeconds / tool.speed).toBeLessThan(0.65);
});

test('a worn-out pick gives way to the next best, then to hands, and can be repaired', () => {
  const { world, tile, me } = facing('stone', 'stone_pick');
  const { repair, durability } = byId(content.tools, 'bronze_pick');
  give(world, 1, { bronze_pick: 1 });
  me.picks.set('bronze_pick', 1).set('stone_pick', 1);
  expect(digAt(world, 1, tile).events).toContainEqual({ type: 'pickWornOut', tool: 'bronze_pick', to: 1 });
  expect(me.tool).toBe('stone_pick');
  setRock(world, 'stone', tile);
  digAt(world, 1, tile);
  expect(me.tool).toBe('');
  give(world, 1, repair);
  act(world, 1, { type: 'repairPick', tool: 'bronze_pick' });
  expect(me.tool).toBe('bronze_pick');
  expect(me.picks.get('bronze_pick')).toBe(durability);
  expect(bagOf(world, 1)).toEqual({ stone: 2 });
});

test('entry i of the yield weights is the weight of i + 1 units, and without weights the yield is one', () => {
  const { terrain } = plainWorld();
  const yields = Array.from({ length: 20_000 }, (_, tile) => yieldAt(terrain, tile, { yieldWeights: [6, 0, 3, 1] }));
  expect(
    [0.6, 0, 0.3, 0.1].map((chance, index) =>
      isLikely(yields.filter((units) => units === index + 1).length, 20_000, chance),
    ),
  ).not.toContain(false);
  expect(yieldAt(terrain, 0, {})).toBe(1);
});

test('bare hands lead to a pick by a tree and a boulder, and both grow back once nobody is in the way', () => {
  const world = plainWorld();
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
      ringAround(tile, 1).find((near) => world.terrain.isOpen(near)),
    );
    digAt(world, 1, tile);
  }
  standAt(world, 1, boulder);
  expect(refusalOf(world, 1, { type: 'craft', recipe: 'stone_pick' })).toBe('not-at-haven');
  wait(world, balance.world.regrowSeconds + 5);
  expect(world.terrain.isOpen(tree)).toBe(false);
  expect(world.terrain.isOpen(boulder)).toBe(true);
  standAt(world, 1, home);
  act(world, 1, { type: 'craft', recipe: 'stone_pick' });
  wait(world, 4);
  expect(me.tool).toBe('stone_pick');
  expect(world.terrain.isOpen(boulder)).toBe(false);
});
