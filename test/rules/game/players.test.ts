import { expect, test } from 'vitest';
import { writeFill } from '../../../server/step/fill.ts';
import { TileSet } from '../../../shared/hex/tile-set.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import { comeOnline, goOffline, knockDown, plainWorld, summon } from '../../support/rules.ts';
import { act, arena, violations, wait } from '../../support/world.ts';

test('an empty world stands still', () => {
  const world = plainWorld();
  const stateOf = () => structuredClone({ enemies: world.enemies, phaseTicks: world.phaseTicks });
  summon(world, 'mite', arena(world, 9) + 8);
  goOffline(world, 1);
  const before = stateOf();
  wait(world, 20);
  expect(world.enemies.size).toBe(1);
  expect(stateOf()).toEqual(before);
});

test('a player whose tile was filled while they were away wakes on open ground', () => {
  const world = plainWorld();
  const tile = arena(world, 3);
  goOffline(world, 1);
  runToEnd(writeFill(world, new TileSet()));
  comeOnline(world, 1);
  expect(world.terrain.isOpen(tile)).toBe(false);
  expect(violations(world)).toEqual([]);
});

test('chat and pings reach the whole crew, also from a player who is down', () => {
  const world = plainWorld({ players: 2 });
  const tile = arena(world, 1);
  knockDown(world, 1);
  expect(act(world, 1, { type: 'chat', text: 'help' })).toEqual([
    { type: 'chat', player: 1, name: 'Digger 1', text: 'help' },
  ]);
  expect(act(world, 1, { type: 'ping', tile })).toEqual([{ type: 'ping', player: 1, tile }]);
});
