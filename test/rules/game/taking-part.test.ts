import { expect, test } from 'vitest';
import { hearDigging } from '../../../server/features/enemies/director.ts';
import { markWave } from '../../../server/features/enemies/packs.ts';
import { isCrowded } from '../../../server/features/enemies/spawning.ts';
import { hurtEnemy } from '../../../server/features/enemies/wounds.ts';
import { takingPart } from '../../../server/world/taking-part.ts';
import { offsetsWithin } from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import { SPAWN_TILE } from '../../../shared/worldgen/camp.ts';
import { balance, dummy, eventsOf, goOffline, knockDown, plainWorld, withEnemy } from '../../support/rules.ts';
import { act, arena, give, inputOf, run, standAt, wait } from '../../support/world.ts';

/** Everyone has stood still for over a minute, but for player 1. */
function withIdleFriends(players, edit) {
  const world = plainWorld({ players, edit });
  wait(world, 61);
  run(world, [inputOf(1, { use: Use.swing })]);
  return world;
}

test('a player takes part for a minute after joining, an input or an action', () => {
  const world = plainWorld({ players: 3 });
  const ids = () => takingPart(world).map(({ id }) => id);
  wait(world, 59);
  expect(ids()).toEqual([1, 2, 3]);
  run(world, [inputOf(1, { use: Use.swing })]);
  act(world, 2, { type: 'chat', text: 'Back soon' });
  wait(world, 2);
  expect(ids()).toEqual([1, 2]);
});

test('idle friends change neither a wave, nor the noise of digging, nor how many enemies may gather', () => {
  const [alone, accompanied] = [1, 8].map((players) => {
    const world = withIdleFriends(players, (data) => {
      withEnemy()(data);
      data.balance.director.waveSize = 6;
    });
    const centre = arena(world, 4, 200);
    markWave(world);
    Object.assign(world, { phaseTicks: 1000 }).status.phase = 'build';
    hearDigging(world, 10);
    const { phaseTicks } = world;
    for (const step of offsetsWithin(3).slice(-balance.spawning.capPerPlayer)) dummy(world, centre + step);
    return { phaseTicks, wave: world.status.packs.map(({ size }) => size), isCrowded: isCrowded(world) };
  });
  expect(accompanied).toEqual(alone);
});

test('an enemy is no tougher for a friend who is idle, or busy elsewhere', () => {
  const world = withIdleFriends(3, withEnemy({ crewToughness: 1 }));
  const enemy = dummy(world, arena(world, 3) + 1);
  standAt(world, 2, SPAWN_TILE);
  run(world, [inputOf(2, { use: Use.swing })]);
  hurtEnemy(world, enemy, { kind: 'blow', damage: 100 });
  expect(enemy.hp).toBe(900);
});

test('one who is down does not wait for an idle friend to revive them', () => {
  const world = withIdleFriends(2);
  knockDown(world, 1);
  expect(eventsOf(wait(world, balance.player.downAloneSeconds), 'fell')).toHaveLength(1);
});

test('a friend who is away takes no part, however lately they acted', () => {
  const world = plainWorld({ players: 2 });
  run(world, [{ type: 'presence', player: 2, isAway: true }]);
  expect(takingPart(world).map(({ id }) => id)).toEqual([1]);
});

function propose(world) {
  give(world, undefined, balance.ritual.offering);
  return act(world, 1, { type: 'proposeRitual', bias: 1 });
}

test('a ritual does not wait for an idle friend', () => {
  expect(propose(withIdleFriends(2))).toContainEqual({ type: 'ritualHeld' });
});

test('a friend who went idle just before the proposal only delays the ritual', () => {
  const world = plainWorld({ players: 2 });
  expect(propose(world)).toEqual([]);
  expect(wait(world, balance.ritual.voteSeconds)).toEqual([{ type: 'ritualHeld' }]);
});

test('a vote against a ritual stands when its voter logs off', () => {
  const world = plainWorld({ players: 3 });
  propose(world);
  act(world, 2, { type: 'vote', yes: false });
  goOffline(world, 2);
  expect(goOffline(world, 3)).toContainEqual({ type: 'ritualDeclined', why: 'outvoted' });
});
