import { expect, test } from 'vitest';
import { praiseOf } from '../../../client/features/victory/praise.ts';
import { hurtPlayer } from '../../../server/features/health/health.ts';
import { snuffTorch } from '../../../server/features/torches/torches.ts';
import { crewRecord } from '../../../server/world/views.ts';
import { draftsWaiting } from '../../../shared/features/charms/draft.ts';
import { cavernName } from '../../../shared/features/lanterns/names.ts';
import { guardianOf } from '../../../shared/features/lanterns/terms.ts';
import { charmSets } from '../../../shared/features/welcome/charm-sets.ts';
import { describeProgress } from '../../../shared/features/welcome/progress.ts';
import { crewmateCodec } from '../../../shared/game/player.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { distance } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { comeOnline, FULL, goOffline, hpOf, plainWorld, reloaded, setTorches } from '../../support/rules.ts';
import { act, arena, refusalOf, stage, violations, wait } from '../../support/world.ts';

/** Lights the first lantern of each of the first bands. */
function lightBands(world, count) {
  const { hubs } = world.terrain.generator.level;
  const firsts = [...hubs.keys()].filter((hub) => hubs.findIndex(({ band }) => band === hubs[hub].band) === hub);
  stage(world, ...firsts.slice(0, count).map((hub) => ({ type: 'hub', hub, lit: true })));
}

const catchUp = { type: 'catchUp', player: 1 };

test('a newcomer can go straight to a crewmate, once', () => {
  const world = plainWorld();
  arena(world, 3, 300);
  comeOnline(world, 2);
  expect(refusalOf(world, 2, { type: 'catchUp', player: 9 })).toBe('nothing-there');
  act(world, 2, catchUp);
  expect(distance(world.crew.get(1), world.crew.get(2))).toBeLessThan(2 * TILE_SIZE);
  expect(refusalOf(world, 2, catchUp)).toBe('not-needed');
  expect(violations(world)).toEqual([]);
});

test.each([
  { awaySeconds: 5, refusal: 'not-needed' },
  { awaySeconds: 301, refusal: undefined },
])('a member who was away for $awaySeconds s gets the refusal $refusal', ({ awaySeconds, refusal }) => {
  const world = plainWorld({ players: 2 });
  act(world, 2, catchUp);
  goOffline(world, 2);
  world.tick += ticksIn(awaySeconds);
  comeOnline(world, 2);
  expect(refusalOf(world, 2, catchUp)).toBe(refusal);
});

test('one choice of a set takes the place of all the drafts that a late friend missed', () => {
  const world = plainWorld();
  lightBands(world, 5);
  comeOnline(world, 2);
  const late = world.crew.get(2);
  act(world, 2, { type: 'takeCharmSet', family: 'gloamer' });
  expect(new Set(late.charms).size).toBe(5);
  expect(late.worn).toHaveLength(4);
  expect(world.catalog.charms.get(late.worn[0]).family).toBe('gloamer');
  expect(draftsWaiting(world, late)).toEqual([]);
  expect(refusalOf(world, 2, { type: 'takeCharmSet', family: 'cutter' })).toBe('unknown');
});

test('one who was there, and put their drafts off, is offered no set', () => {
  const world = plainWorld();
  lightBands(world, 3);
  goOffline(world, 1);
  comeOnline(world, 1);
  expect(charmSets(world, world.crew.get(1))).toEqual([]);
});

test('the line for a returning crew has its band, its lanterns and what is next', () => {
  const world = plainWorld();
  expect(describeProgress(world)).toMatch(`with no lantern lit. Next: light ${cavernName(world.terrain, 0)}.`);
  lightBands(world, 2);
  expect(describeProgress(world)).toMatch(/^Down to the \w+, with 2 lanterns lit. Next: craft the Stone pick.$/);
  stage(world, { type: 'hub', hub: world.terrain.generator.level.heart, lit: true });
  expect(describeProgress(world)).toBe('Won, with 3 lanterns lit.');
});

test('a player can halve the harm that they take, which is kept, and nobody is told', () => {
  const world = plainWorld({ players: 2 });
  expect(act(world, 1, { type: 'halveHarm', on: true })).toEqual([]);
  wait(world, 4);
  for (const player of world.crew.values()) hurtPlayer(world, player, { damage: 20, kind: 'blow', tick: world.tick });
  expect({ halved: FULL - hpOf(world, 1), whole: FULL - hpOf(world, 2) }).toEqual({ halved: 10, whole: 20 });
  expect(crewmateCodec.shape).not.toHaveProperty('halvesHarm');
  expect(reloaded(world).players.get(1).halvesHarm).toBe(true);
});

test('the record counts who relit the wick', () => {
  const world = plainWorld();
  const torch = arena(world, 2) + 1;
  setTorches(world, torch);
  snuffTorch(world, torch);
  wait(world, 1);
  expect(crewRecord(world)).toMatchObject({ relights: 1, players: [{ relights: 1 }] });
});

test("the record praises each for their largest share of the crew's work, and says nothing of falls", () => {
  const crew = { tilesDug: 1000, cuts: 100, kills: 50, revives: 0, relights: 4 };
  const digger = { tilesDug: 100, cuts: 20, kills: 0, revives: 0, relights: 3, downs: 9, falls: 9 };
  expect(praiseOf(crew, digger)).toEqual({ title: 'Flame keeper', deeds: ['3 relights', '20 cuts', '100 tiles dug'] });
});

test('a peaceful world promises no guardian', () => {
  const world = plainWorld({ difficulty: 'peaceful' });
  expect(guardianOf(world, world.terrain.generator.level.heart)).toBeUndefined();
});
