import { expect, test } from 'vitest';
import { damageWall } from '../../../server/features/walls/walls.ts';
import { tileUnder } from '../../../shared/hex/tile.ts';
import { byId } from '../../support/mods.ts';
import {
  balance,
  buildAt,
  FULL,
  hpOf,
  plainWorld,
  reloaded,
  runUntil,
  summon,
  withEnemy,
} from '../../support/rules.ts';
import {
  act,
  bagOf,
  carve,
  content,
  give,
  inputOf,
  refusalOf,
  run,
  standAt,
  violations,
  wait,
} from '../../support/world.ts';

const WALL_USE = byId(content.items, 'wall').use;

function walledIn(edit) {
  const world = plainWorld({ edit });
  const places = carve(world, '1 w . . e');
  give(world, 1, { root: 1 });
  return { world, tile: places.w, far: places.e, wall: buildAt(world, 'wall', places.w) };
}

test('a wall stands on an open, empty tile within reach', () => {
  const { world, tile, far } = walledIn();
  const refusalAt = (at, item = 'wall') => refusalOf(world, 1, { type: 'place', item, tile: at, side: 0 });
  give(world, 1, { wall: 1 });
  expect({
    onAWall: refusalAt(tile),
    inRock: refusalAt(tile - 2),
    farOff: refusalAt(far),
    ofStone: refusalAt(tile + 1, 'stone'),
  }).toEqual({ onAWall: 'occupied', inRock: 'occupied', farOff: 'out-of-reach', ofStone: 'unknown' });
});

test.each(['swarmer', 'charger', 'spitter', 'breaker'])('a wall stops a %s until it has destroyed it', (behaviour) => {
  const rangeTiles = ['charger', 'spitter'].includes(behaviour) ? 6 : 1.4;
  const { world, tile, far } = walledIn(withEnemy({ behaviour, rangeTiles }));
  summon(world, 'trial', far);
  runUntil(world, () => !world.fixtures.has(tile), 200);
  expect(hpOf(world)).toBe(FULL);
  runUntil(world, () => hpOf(world) < FULL);
  expect(violations(world)).toEqual([]);
});

test.each(['swarmer', 'spitter'])('standing in a wall gives no shelter from a %s', (behaviour) => {
  const rangeTiles = behaviour === 'spitter' ? 6 : 1.4;
  const { world, tile, far } = walledIn(withEnemy({ behaviour, rangeTiles, wallDamage: 1 }));
  standAt(world, 1, tile);
  summon(world, 'trial', far);
  runUntil(world, () => hpOf(world) < FULL);
  expect(world.fixtures.has(tile)).toBe(true);
});

test('the crew passes through a wall', () => {
  const { world, far } = walledIn();
  run(world, () => [inputOf(1, { move: 0 })], 60);
  expect(tileUnder(world.crew.get(1).x, world.crew.get(1).y)).toBe(far);
});

test('a repair is paid at once and takes time, and mends no damage that comes after it began', () => {
  const { world, tile, wall } = walledIn();
  damageWall(world, tile, wall, WALL_USE.hp - 10);
  give(world, 1, WALL_USE.repair);
  act(world, 1, { type: 'repairWall', tile });
  expect({ hp: wall.hp, bag: bagOf(world, 1) }).toEqual({ hp: 10, bag: { root: 1 } });
  damageWall(world, tile, wall, 5);
  wait(world, balance.world.wallRepairSeconds / 2);
  expect(wall.hp).toBeLessThan(WALL_USE.hp - 5);
  wait(world, balance.world.wallRepairSeconds);
  expect(wall.hp).toBe(WALL_USE.hp - 5);
});

test.each([1, WALL_USE.hp - 1])(
  'a wall that is taken up comes back whole in number, and keeps its %i damage',
  (damage) => {
    const { world, tile, wall } = walledIn();
    damageWall(world, tile, wall, damage);
    act(world, 1, { type: 'remove', tile });
    expect(bagOf(world, 1)).toEqual({ root: 1, wall: 1 });
    const later = reloaded(world);
    act(later, 1, { type: 'place', item: 'wall', tile, side: 0 });
    expect(later.fixtures.get(tile).hp).toBe(WALL_USE.hp - damage);
    expect(buildAt(later, 'wall', tile + 1).hp).toBe(WALL_USE.hp);
  },
);

test('a rooted wall heals slowly, until it is unbound', () => {
  const { world, tile, wall } = walledIn();
  damageWall(world, tile, wall, WALL_USE.hp - 1);
  act(world, 1, { type: 'bind', tile });
  wait(world, 5.3);
  act(world, 1, { type: 'unbind', tile });
  wait(world, 10);
  expect(wall.hp).toBe(1 + 5 * balance.world.rootedWallHealPerSecond);
  expect(bagOf(world, 1)).toEqual({ root: 1 });
  expect(world.timers.size).toBe(0);
});

test.each(['removed', 'destroyed'])('a wall that is %s drops its binding', (fate) => {
  const { world, tile, wall } = walledIn();
  act(world, 1, { type: 'bind', tile });
  if (fate === 'removed') act(world, 1, { type: 'remove', tile });
  else damageWall(world, tile, wall, WALL_USE.hp);
  expect(buildAt(world, 'wall', tile).root).toBe('');
  expect(bagOf(world, 1).root).toBe(fate === 'removed' ? 1 : undefined);
  expect(violations(world)).toEqual([]);
});
