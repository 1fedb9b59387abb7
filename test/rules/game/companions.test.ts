import { expect, test } from 'vitest';
import { markWave } from '../../../server/features/enemies/packs.ts';
import { crewRecord } from '../../../server/world/views.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { distance } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { REQUESTS } from '../../../shared/protocol/api.ts';
import { SPAWN_TILE } from '../../../shared/worldgen/camp.ts';
import { call, SPROCKET, TOCK, WHIRR } from '../../support/companions.ts';
import {
  atLantern,
  balance,
  comeOnline,
  goOffline,
  knockDown,
  plainWorld,
  reloaded,
  runUntil,
  stashOf,
  withEnemy,
} from '../../support/rules.ts';
import { act, arena, bagOf, digAt, give, refusalOf, run, standAt, violations, wait } from '../../support/world.ts';

const crewOf = (world) => [...world.crew.keys()];

function tockFalls(world) {
  standAt(world, TOCK, arena(world, 3) + 3);
  give(world, TOCK, { stone: 5 });
  knockDown(world, TOCK);
  runUntil(world, () => world.deeds.falls === 1);
}

test('companions come beside a person, each with a name, and go when the last person does', () => {
  const world = plainWorld();
  arena(world, 3);
  call(world, 3);
  expect([...world.crew.values()].map(({ name, isCompanion }) => ({ name, isCompanion }))).toEqual([
    { name: 'Digger 1', isCompanion: false },
    { name: 'Tock', isCompanion: true },
    { name: 'Sprocket', isCompanion: true },
    { name: 'Whirr', isCompanion: true },
  ]);
  expect(distance(world.crew.get(TOCK), world.crew.get(1))).toBeLessThan(1.1 * TILE_SIZE);
  goOffline(world, 1);
  expect(crewOf(world)).toEqual([]);
  const again = reloaded(world);
  comeOnline(again, 1);
  expect(crewOf(again)).toEqual([1, TOCK, SPROCKET, WHIRR]);
});

test('a companion gives its place to a person who joins a full world, and takes it again', () => {
  const world = plainWorld({ maxPlayers: 3, companions: 2 });
  comeOnline(world, 2);
  expect(crewOf(world)).toEqual([1, TOCK, 2]);
  goOffline(world, 2);
  expect(crewOf(world)).toEqual([1, TOCK, SPROCKET]);
});

test("a guest's companion is there only while they are alone", () => {
  const world = plainWorld();
  act(world, 1, { type: 'wantCompanion', on: true });
  expect(crewOf(world)).toEqual([1, TOCK]);
  comeOnline(world, 2);
  expect(crewOf(world)).toEqual([1, 2]);
});

test('a request for another option leaves the companions alone, and four are refused', () => {
  const parse = (options) => REQUESTS['owner/options'].shape.options.safeParse(options);
  expect(parse({ maxPlayers: 4 }).data).toEqual({ maxPlayers: 4 });
  expect(parse({ companions: 4 }).success).toBe(false);
});

test('one that is sent home leaves its bag and its gravestones in the stash', () => {
  const world = plainWorld({ companions: 1 });
  tockFalls(world);
  give(world, TOCK, { wood: 2 });
  expect(world.graves.size).toBe(1);
  call(world, 0);
  expect(stashOf(world)).toEqual({ stone: 5, wood: 2 });
  expect(violations(world)).toEqual([]);
});

test('a companion can neither kindle, craft, vote nor reach the stash', () => {
  const { world, hub } = atLantern('clay', { companions: 1 });
  give(world, undefined, { stew: 1, wood: 9, stone: 9 });
  const before = stashOf(world);
  const asked = (action) => refusalOf(world, TOCK, action);
  expect(asked({ type: 'kindle', hub })).toBe('not-needed');
  standAt(world, TOCK, SPAWN_TILE);
  world.crew.get(TOCK).hp = 5;
  world.status.vote = { proposer: 1, bias: 0, fromRow: 0, toRow: 9, yes: [], no: [], needed: 1, untilTick: 1e9 };
  expect(asked({ type: 'vote', yes: true })).toBe('not-needed');
  expect(asked({ type: 'craft', recipe: 'stone_pick' })).toBe('not-needed');
  expect(asked({ type: 'take', item: 'wood', count: 1 })).toBe('not-needed');
  expect(asked({ type: 'eat', item: 'stew' })).toBe('missing');
  expect(world.status.vote.needed).toBe(1);
  expect(stashOf(world)).toEqual(before);
});

test('a companion adds less to a wave than a person does', () => {
  const waveFor = (crew) => {
    const world = plainWorld({ ...crew, edit: withEnemy() });
    world.catalog.balance.director.waveSize = 10;
    arena(world, 4, 200);
    markWave(world);
    return world.status.packs.reduce((sum, { size }) => sum + size, 0);
  };
  expect(waveFor({ companions: 1 })).toBeGreaterThan(waveFor({}));
  expect(waveFor({ companions: 1 })).toBeLessThan(waveFor({ players: 2 }));
});

test('companions hold no stand that their person has left', () => {
  const { world, hub, kindle } = atLantern('clay', { companions: 3 });
  kindle();
  standAt(world, 1, SPAWN_TILE);
  wait(world, 1);
  expect(world.stands.get(hub).stalled).toBe('empty');
});

test('a person who is down beside a companion has the full time to be revived', () => {
  const world = plainWorld({ companions: 1 });
  knockDown(world, 1);
  expect(world.crew.get(1).downTicks).toBeGreaterThan(ticksIn(balance.player.downSeconds - 1));
});

test("a companion's fall costs the crew no life", () => {
  const world = plainWorld({ companions: 1, caveIns: true });
  tockFalls(world);
  expect(world.status.lives).toBe(balance.world.lives);
});

test('companions rest while their people are idle, and wake with them', () => {
  const world = plainWorld({ companions: 1 });
  wait(world, 61);
  expect(world.crew.get(TOCK).isAway).toBe(true);
  run(world, [{ type: 'action', player: 1, action: { type: 'chat', text: 'Back' } }]);
  expect(world.crew.get(TOCK).isAway).toBe(false);
});

test('the record names a companion that helped, also once it is home, and gives it no place', () => {
  const world = plainWorld({ companions: 2 });
  const centre = arena(world, 0, 3);
  digAt(world, TOCK, centre + 1);
  expect(bagOf(world, TOCK)).not.toEqual({});
  call(world, 0);
  const { players, companions } = crewRecord(world);
  expect({ players: players.map(({ name }) => name), companions }).toEqual({
    players: ['Digger 1'],
    companions: ['Tock'],
  });
});
