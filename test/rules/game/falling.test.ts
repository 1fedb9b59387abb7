import { expect, test } from 'vitest';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import { tileAtColumn } from '../../../shared/hex/tile.ts';
import { SPAWN_TILE } from '../../../shared/worldgen/camp.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import {
  balance,
  eventsOf,
  FULL,
  fallAt,
  goOffline,
  hpOf,
  knockDown,
  plainWorld,
  reloaded,
  stashOf,
} from '../../support/rules.ts';
import { act, arena, bagOf, give, refusalOf, run, stage, standAt, violations, wait } from '../../support/world.ts';

const { downSeconds, reviveSeconds, reviveHealth } = balance.player;

test('a crewmate who stays close revives a player who is down', () => {
  const world = plainWorld({ players: 2 });
  const centre = arena(world, 5);
  knockDown(world, 1);
  expect(refusalOf(world, 1, { type: 'recall' })).toBe('down');
  act(world, 2, { type: 'revive', player: 1 });
  wait(world, reviveSeconds / 2);
  standAt(world, 2, centre + 4);
  wait(world, reviveSeconds);
  expect(hpOf(world)).toBe(0);
  expect(refusalOf(world, 2, { type: 'revive', player: 1 })).toBe('out-of-reach');
  standAt(world, 2, centre + 1);
  act(world, 2, { type: 'revive', player: 1 });
  wait(world, reviveSeconds);
  expect(hpOf(world)).toBe(Math.round(FULL * reviveHealth));
  expect(world.deeds).toMatchObject({ downs: 1, revives: 1, falls: 0 });
});

test('otherwise they fall: the bag goes into a named gravestone, and they keep their pick and respawn at the nearest haven', () => {
  const world = plainWorld({ players: 2 });
  const { hubs } = world.terrain.generator.level;
  stage(world, { type: 'hub', hub: 0, lit: true }, { type: 'hub', hub: 5, lit: false });
  const me = world.crew.get(1);
  standAt(world, 1, hubs[5].tile);
  give(world, 1, { tin: 3, stone_pick: 1 });
  knockDown(world, 1);
  wait(world, downSeconds - 1);
  expect(world.graves.size).toBe(0);
  wait(world, 1);
  expect([...world.graves.values()]).toMatchObject([
    { name: 'Digger 1', tile: hubs[5].tile, contents: new Map([['tin', 3]]) },
  ]);
  expect(me).toMatchObject({ bag: new Map(), tool: 'stone_pick', hp: FULL });
  expect(havenAt(world, me)).toBe(0);
});

test('an empty bag raises no gravestone', () => {
  const world = plainWorld();
  expect(eventsOf(fallAt(world, 1, arena(world, 1), {}), 'fell')).toMatchObject([{ hasGravestone: false }]);
  expect(world.graves.size).toBe(0);
});

test('the count of a player who left while down waits for them, also through a restart', () => {
  const before = plainWorld({ players: 2 });
  standAt(before, 2, arena(before, 5) + 4);
  give(before, 1, { tin: 3 });
  knockDown(before, 1);
  goOffline(before, 1);
  const world = reloaded(before);
  expect(eventsOf(wait(world, 2 * downSeconds), 'fell')).toEqual([]);
  run(world, [{ type: 'join', player: 1, name: 'Back' }]);
  expect(eventsOf(wait(world, downSeconds), 'fell')).toMatchObject([{ player: 1 }]);
  expect([...world.graves.values()]).toMatchObject([{ owner: 1, contents: new Map([['tin', 3]]) }]);
});

test('a player who falls twice before collecting has both gravestones standing', () => {
  const world = plainWorld();
  const centre = arena(world, 5);
  fallAt(world, 1, centre - 3, { tin: 1 });
  fallAt(world, 1, centre + 3, { coal: 2 });
  expect(world.graves.size).toBe(2);
  for (const tile of [centre - 3, centre + 2]) {
    standAt(world, 1, tile);
    run(world);
  }
  expect(world.graves.size).toBe(0);
  expect(bagOf(world, 1)).toEqual({ tin: 1, coal: 2 });
});

test('a gravestone that two collect in the same tick pays once, to the fallen player, online or not', () => {
  const world = plainWorld({ players: 3 });
  const tile = arena(world, 5) + 4;
  fallAt(world, 1, tile, { tin: 7 });
  goOffline(world, 1);
  for (const player of [2, 3]) standAt(world, player, tile);
  expect(eventsOf(run(world), 'graveCollected')).toEqual([
    { type: 'graveCollected', by: 'Digger 2', name: 'Digger 1' },
  ]);
  expect(bagOf(world, 1)).toEqual({ tin: 7 });
  expect(violations(world)).toEqual([]);
});

test('with cave-ins each fall takes a life, a lantern refills them, and the last one begins a generation that keeps all', () => {
  const world = plainWorld({ difficulty: 'hard', edit: (data) => Object.assign(data.balance.world, { lives: 3 }) });
  const tile = tileAtColumn(0, 3);
  stage(world, { type: 'tunnels', tiles: 2000 }, { type: 'give', items: { coal: 4 } });
  fallAt(world, 1, tile, {});
  expect(world.status.lives).toBe(2);
  stage(world, { type: 'hub', hub: 0, lit: true });
  for (let lives = 3; lives > 1; lives--) fallAt(world, 1, tile, {});
  expect(world.status).toMatchObject({ lives: 1, generation: 1 });
  const dug = world.connected.size;
  expect(fallAt(world, 1, tile, { wood: 2 })).toContainEqual({ type: 'collapsed' });
  expect(world.status).toMatchObject({ lives: 3, generation: 2 });
  expect(world.connected.size).toBeLessThan(dug / 2);
  expect(world.lanterns[0]).toBe(Lantern.lit);
  expect(stashOf(world)).toEqual({ coal: 4 });
  expect(violations(world)).toEqual([]);
  standAt(world, 1, tile);
  run(world);
  expect(bagOf(world, 1)).toEqual({ wood: 2 });
});

test.each([
  { options: { difficulty: 'normal' }, lost: 0 },
  { options: { difficulty: 'hard', caveIns: false }, lost: 0 },
  { options: { difficulty: 'peaceful', caveIns: true }, lost: 1 },
])('cave-ins are on in hard worlds alone, unless the owner says otherwise: $options', ({ options, lost }) => {
  const world = plainWorld(options);
  fallAt(world, 1, SPAWN_TILE, {});
  expect(world.status.lives).toBe(balance.world.lives - lost);
});
