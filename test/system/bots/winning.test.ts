import { describe, expect, test } from 'vitest';
import { loadContent } from '../../../server/content/load-content.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { scenes } from '../../rules/bots/bundled.ts';
import { cli } from '../../support/server.ts';
import { content, violations } from '../../support/world.ts';

const { beforeStand, careful, DEPTHS, freshWorld, generatorOneWorld, play, simulate } = scenes;

const HOURS = 3600;

test('four careful bots light the Heart, together, with more to do than dig', async () => {
  const report = await simulate(content, { seed: 1, ticks: ticksIn(2 * HOURS), players: 4, faults: false });
  expect(report).toMatchObject({ won: true, stall: null, problems: [] });
  expect(report.firsts['lantern 1']).toBeLessThan(3);
  expect(report.lanternsLit).toBeGreaterThanOrEqual(10);
  expect(report.minutes).toBeLessThan(100);
  expect(report.timeShares.digging).toBeLessThan(0.45);
  expect(report.timeShares.nearEnemy).toBeGreaterThan(0.2);
  expect(report.timeShares.nearCrewmate).toBeGreaterThan(0.5);
  expect(report.timeShares.inStand).toBeLessThan(0.6);
  expect(report.longestLullSeconds).toBeLessThanOrEqual(90);
});

test('bots win a world of generator 1, which has no lodes', async () => {
  const world = await generatorOneWorld(2);
  expect(world.terrain.generator.genesis.generator).toBe(1);
  play(world, careful(), 5 * HOURS, () => world.status.wonAtTick > 0);
  expect({ won: world.status.wonAtTick > 0, violations: violations(world) }).toEqual({ won: true, violations: [] });
});

test('bots win the example level', async () => {
  const example = loadContent(['examples/three-caverns']);
  const report = await simulate(example, { seed: 1, ticks: ticksIn(HOURS), players: 4, faults: false });
  expect(report).toMatchObject({ won: true, stall: null, problems: [] });
});

describe.each([
  ['borer', DEPTHS.slate],
  ['moth', DEPTHS.basalt],
  ['warden', DEPTHS.heart],
])('the %s', (guardian, depth) => {
  test.each([
    ['alone', () => freshWorld({ players: 1 })],
    ['by eight', () => freshWorld({ players: 8 })],
    ['in a world of generator 1', () => generatorOneWorld(3)],
  ])('is beaten %s', async (_, makeWorld) => {
    const world = await makeWorld();
    const hub = beforeStand(world, depth);
    play(world, careful(), 0.5 * HOURS, () => world.lanterns[hub] === Lantern.lit);
    expect(world.status.slainGuardians).toContain(guardian);
  });
});

test.each([1, 2, 3, 4])(
  'on seed %i, a lone newcomer who dodges nothing has a pick and a lantern in three minutes, and is never down',
  async (seed) => {
    const report = await simulate(content, { seed, ticks: ticksIn(180), players: 1, faults: false, style: 'careless' });
    expect(report.firsts).toHaveProperty('stone_pick');
    expect(report.lanternsLit).toBeGreaterThan(0);
    expect(report.downs).toBe(0);
  },
);

test('"simulate" plays in the style and on the difficulty that it is given', async () => {
  const flags = ['--ticks', '4000', '--players', '1', '--style', 'careless', '--difficulty', 'peaceful', '--json'];
  const report = JSON.parse((await cli(['simulate', ...flags])).stdout);
  const options = { seed: 1, ticks: 4000, players: 1, faults: false };
  expect(report).toEqual(await simulate(content, { ...options, style: 'careless', difficulty: 'peaceful' }));
  expect(report).toMatchObject({ minutes: 3.3, downs: 0, timeShares: { nearEnemy: 0, nearCrewmate: 0 } });
  expect(report.cuts).toBeLessThan((await simulate(content, { ...options, difficulty: 'peaceful' })).cuts);
});
