import { expect, test } from 'vitest';
import { hurtEnemy } from '../../../server/features/enemies/wounds.ts';
import { Stance } from '../../../shared/features/enemies/state.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { NEIGHBOURS } from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import { byId } from '../../support/mods.ts';
import { balance, dummy, eventsOf, FULL, hpOf, plainWorld, runUntil, summon, withEnemy } from '../../support/rules.ts';
import { act, arena, bagOf, content, give, inputOf, run, standAt } from '../../support/world.ts';

const PICK = byId(content.tools, 'stone_pick');
const SLING = byId(content.items, 'sling').use;
const useFacing = (use, facing = 0) => [inputOf(1, { use, facing })];

function armed(items, fields, players = 1) {
  const world = plainWorld({ players, edit: withEnemy(fields) });
  const centre = arena(world, 9);
  give(world, 1, items);
  return { world, centre };
}

test('the pick hits ahead and not behind, once for each swing, and a sling reaches further', () => {
  const { world, centre } = armed({ stone_pick: 1, sling: 1, stone: 1 });
  const [ahead, behind, far] = [1, -1, 6 * NEIGHBOURS[1] - 3].map((offset) => dummy(world, centre + offset));
  run(world, () => useFacing(Use.swing), 2 * ticksIn(balance.player.swingSeconds));
  run(world, () => useFacing(Use.shoot, 16), 40);
  expect({ ahead: 1000 - ahead.hp, behind: 1000 - behind.hp, far: 1000 - far.hp }).toEqual({
    ahead: 2 * PICK.damage,
    behind: 0,
    far: SLING.damage,
  });
  expect(bagOf(world, 1)).toEqual({ sling: 1 });
});

test('the weapon in hand shoots, though a better one is in the bag', () => {
  const { world, centre } = armed({ sling: 1, star_sling: 1, stone: 1 });
  const enemy = dummy(world, centre + 3);
  act(world, 1, { type: 'hold', item: 'sling' });
  run(world, useFacing(Use.shoot), 20);
  expect(enemy.hp).toBe(1000 - SLING.damage);
});

test('an empty sling says what it lacks', () => {
  const { world } = armed({ sling: 1 });
  expect(run(world, useFacing(Use.shoot))).toEqual([
    { type: 'refused', reason: 'missing', items: { stone: 1 }, to: 1 },
  ]);
});

test.each([
  { size: balance.spawning.smallSize, stance: Stance.reel, tiles: 2 },
  { size: balance.spawning.smallSize + 0.1, stance: Stance.windup, tiles: 1 },
])('a blow pushes back a small enemy alone, and breaks its windup: size $size', ({ size, stance, tiles }) => {
  const { world, centre } = armed({ stone_pick: 1 }, { size });
  const enemy = summon(world, 'trial', centre + 1);
  runUntil(world, () => enemy.stance === Stance.windup);
  run(world, useFacing(Use.swing));
  expect(enemy).toMatchObject({ stance, to: centre + tiles });
});

test.each([
  { from: 'the front', side: 3, stance: Stance.idle, share: 0.2 },
  { from: 'behind', side: 0, stance: Stance.idle, share: 1 },
  { from: 'the front while it recovers', side: 3, stance: Stance.recover, share: 1 },
])('armour lets $share of a blow through from $from', ({ side, stance, share }) => {
  const { world, centre } = armed({ stone_pick: 1 }, { armour: 0.8 });
  const enemy = Object.assign(dummy(world, centre + 1), { side, stance });
  const events = run(world, useFacing(Use.swing));
  expect(1000 - enemy.hp).toBe(Math.round(PICK.damage * share));
  expect(eventsOf(events, 'glanced')).toMatchObject(share < 1 ? [{ why: 'armour' }] : []);
});

test('an enemy with crew toughness takes less from each blow of a larger crew', () => {
  const { world, centre } = armed({}, { crewToughness: 0.5 }, 3);
  const enemy = dummy(world, centre + 1);
  hurtEnemy(world, enemy, { kind: 'blow', damage: 100 });
  expect(enemy.hp).toBe(950);
});

test('there is no friendly fire', () => {
  const { world, centre } = armed({ ember_pick: 1, sling: 1, stone: 9 }, {}, 2);
  standAt(world, 2, centre + 1);
  for (const use of [Use.swing, Use.shoot]) run(world, () => useFacing(use), 30);
  expect(hpOf(world, 2)).toBe(FULL);
  expect(bagOf(world, 1).stone).toBeLessThan(9);
});
