import { expect, test } from 'vitest';
import { addEnemy } from '../../../server/features/enemies/enemies.ts';
import { buildTorch } from '../../../server/features/torches/torches.ts';
import { simulate } from '../../../server/simulator/simulate.ts';
import { tileAtColumn } from '../../../shared/hex/tile.ts';
import { SPAWN_TILE } from '../../../shared/worldgen/camp.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { content, standAt } from '../../support/world.ts';

test('the same seed gives the same state, and another seed another', async () => {
  const hashOf = async (seed) => (await simulate(content, { seed, ticks: 1000, players: 3, faults: true })).stateHash;
  const first = await hashOf(1);
  expect(await hashOf(1)).toBe(first);
  expect(await hashOf(2)).not.toBe(first);
});

const SOLID = tileAtColumn(1500, 500);
const torchAt = (world, tile, burning) => world.fixtures.set(tile, { ...buildTorch(world, 'torch'), burning });

test.each([
  ['does not lead to the surface', (world) => world.terrain.remove(SOLID)],
  ['the connected set differs', (world) => world.connected.add(SOLID)],
  ['the dig front', (world) => Object.assign(world.status, { digFront: SOLID })],
  ['player 1 at', (world) => standAt(world, 1, SOLID)],
  ['a gravestone at', (world) => world.graves.set(0, { id: 0, tile: SOLID, owner: 1, name: '', contents: new Map() })],
  ['a fixture (gas)', (world) => world.fixtures.set(SOLID, { kind: 'gas' })],
  ['an enemy at', (world) => addEnemy(world, content.enemies[0], SOLID)],
  ['a burning lantern', (world) => world.lanterns.fill(Lantern.lit)],
  ['burns with no flame', (world) => torchAt(world, SOLID, true)],
  ['is cold on the wick', (world) => torchAt(world, SPAWN_TILE, false)],
  ['items do not add up', (world) => world.stash.set('gold', 1e6)],
  ['1 wall built', (world) => world.ledger.placed.set('wall', 1)],
  ['it should hold 1 marks', (world) => world.terrain.marks.set(SOLID, { material: 5, hp: 1, maxHp: 2 })],
  ['the reloaded world differs', (world) => Object.assign(world.crew.get(1), { tool: 'never_owned' })],
])('the simulator reports "%s" in a world that was broken on purpose', async (problem, breakIt) => {
  const tamper = (world) => world.tick === 1 && breakIt(world);
  expect(
    (await simulate(content, { seed: 1, ticks: 1, players: 2, faults: true, tamper })).problems.join('\n'),
  ).toContain(problem);
});
