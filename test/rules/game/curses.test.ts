import { expect, test } from 'vitest';
import { NO_STAND } from '../../../server/features/enemies/enemies.ts';
import { createWorld } from '../../../server/step/create.ts';
import {
  cutAt,
  dummy,
  eventsOf,
  hpOf,
  plainWorld,
  ringed,
  setRock,
  setTorches,
  shaft,
  slayAll,
  withEnemy,
} from '../../support/rules.ts';
import { arena, carve, content, digAt, quietContent, run, stage, wait } from '../../support/world.ts';

/** A world under the curse that has this rule, or under none. */
function cursedWorld(rule, edit) {
  const world = plainWorld({ edit });
  world.status.curse = content.curses.find((curse) => curse.rule === rule)?.id ?? '';
  return world;
}

/** What a measure gives under a curse, and without it. */
const outcomes = (rule, measure, edit) => ({
  cursed: measure(cursedWorld(rule, edit)),
  plain: measure(cursedWorld(undefined, edit)),
});

test('each win opens the next of five curses, and a win under an earlier one closes none', () => {
  const openAfterWin = (legacy) => {
    const world = createWorld(quietContent, { seed: 1, secret: '', legacy });
    stage(world, { type: 'hub', hub: world.terrain.generator.level.heart, lit: true });
    return world.status.cursesOpen;
  };
  const [first, second, , , last] = content.curses.map(({ id }) => id);
  expect({
    uncursed: openAfterWin(undefined),
    second: openAfterWin({ curse: second, cursesOpen: 2 }),
    last: openAfterWin({ curse: last, cursesOpen: 5 }),
    firstAgain: openAfterWin({ curse: first, cursesOpen: 4 }),
  }).toEqual({ uncursed: 1, second: 3, last: 5, firstAgain: 4 });
});

test('under the draught, a pack snuffs a torch as it comes', () => {
  const snuffed = (world) => {
    const at = shaft(world, 30);
    setTorches(world, at(5), at(11));
    world.status.packs = [{ tile: at(20), dueTick: 0, size: 1, stand: NO_STAND }];
    return eventsOf(run(world), 'torchSnuffed').length;
  };
  expect(outcomes('draught', snuffed)).toEqual({ cursed: 1, plain: 0 });
});

test('under the waking, a cut with ore wakes a pack', () => {
  const packs = (world) => {
    const { neck, centre } = ringed(world);
    setRock(world, 'coal', centre);
    cutAt(world, neck);
    return world.status.packs.length;
  };
  expect(outcomes('waking', packs)).toEqual({ cursed: 1, plain: 0 });
});

test('under the fumes, a large enemy leaves gas where it dies', () => {
  const remains = (world) => {
    const { to } = dummy(world, arena(world, 3) + 2);
    slayAll(world);
    return world.fixtures.get(to)?.kind;
  };
  expect(outcomes('fumes', remains, withEnemy())).toEqual({ cursed: 'gas', plain: undefined });
});

test('under the creeping, unlit tunnel grows shut in every band', () => {
  const shrinks = (world) => {
    arena(world, 6);
    const open = world.connected.size;
    wait(world, 10);
    return world.connected.size < open;
  };
  expect(outcomes('regrowth', shrinks)).toEqual({ cursed: true, plain: false });
});

test('under the cold flame, the light neither mends nor carries ore', () => {
  const comforts = (world) => {
    const tile = carve(world, '1', 3)[1] + 1;
    setRock(world, 'copper', tile);
    world.crew.get(1).hp = 10;
    const [{ isStashed }] = digAt(world, 1, tile).events;
    wait(world, 2);
    return { isStashed, isMended: hpOf(world) > 10 };
  };
  expect(outcomes('cold', comforts)).toEqual({
    cursed: { isStashed: false, isMended: false },
    plain: { isStashed: true, isMended: true },
  });
});
