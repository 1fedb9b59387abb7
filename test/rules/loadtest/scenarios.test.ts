import { expect, test } from 'vitest';
import { SCENARIOS } from '../../../server/loadtest/scenarios/built-in.ts';
import { BotCrew } from '../../../server/simulator/bot-crew.ts';
import { Pacing } from '../../../server/simulator/pacing.ts';
import { step } from '../../../server/step/step.ts';
import { clearChanges } from '../../../server/world/changes.ts';
import { crewRecord, viewOf } from '../../../server/world/views.ts';
import { hash } from '../../../shared/worldgen/random.ts';
import { content, newWorld, stage } from '../../support/world.ts';

/** One world of a scenario, with no network. */
function start(scenario, index, size) {
  const world = newWorld({ players: size, seed: index, with: content, maxPlayers: size, ...scenario.options });
  const players = [...world.crew.keys()];
  const crew = { index, players, view: viewOf(world, world.crew.get(1)) };
  stage(world, ...scenario.stage(crew));
  const bots = new BotCrew(players, (id) => scenario.behaviour(hash(0, index, id), size));
  function play(seconds) {
    const [pacing, before] = [new Pacing(), crewRecord(world)];
    for (let tick = 0; tick < seconds * 20; tick++) {
      const commands = [];
      bots.play(world, commands);
      step(world, commands);
      pacing.watch(world, commands);
      clearChanges(world);
    }
    const { cuts, tilesDug } = crewRecord(world);
    return {
      ...pacing.figures().timeShares,
      cutsPerPlayerMinute: (cuts - before.cuts) / size / (seconds / 60),
      tilesDug: tilesDug - before.tilesDug,
    };
  }
  return { world, crew, play };
}

/** From `deepwick simulate --players 8 --seed 1`, played to the win. */
const WHOLE_GAME = { digging: 0.15, nearEnemy: 0.43, cutsPerPlayerMinute: 1.4 };

test('mixed has about the shares of a whole game in its first half minute, and digs from its first seconds', () => {
  const worlds = Array.from({ length: 8 }, (_, index) => start(SCENARIOS.mixed, index, 8));
  const [early, later] = [10, 20].map((seconds) => worlds.map(({ play }) => play(seconds)));
  expect(early[0].tilesDug).toBeGreaterThan(50);
  for (const [name, share] of Object.entries(WHOLE_GAME)) {
    const meanOf = (figures) => figures.reduce((sum, each) => sum + each[name], 0) / figures.length;
    const ratio = (meanOf(early) + 2 * meanOf(later)) / 3 / share;
    expect(ratio, name).toBeGreaterThan(0.6);
    expect(ratio, name).toBeLessThan(1.6);
  }
});

test("mixed begins a stand in its second world's first second, whatever lodes lie about", () => {
  const { world, play } = start(SCENARIOS.mixed, 1, 2);
  play(1);
  expect(world.stands.size).toBe(1);
});

test('each world of boss meets another guardian within seconds', () => {
  const met = [0, 1, 2].map((index) => {
    const { world, play } = start(SCENARIOS.boss, index, 2);
    play(8);
    return [...world.enemies.values()].find(({ kind }) => kind.hurtBy !== undefined)?.kind.id;
  });
  expect(met).toEqual(['borer', 'moth', 'warden']);
});

test('dig outlasts its picks, even when the spares have gone to the stash', () => {
  const { world, crew, play } = start(SCENARIOS.dig, 0, 2);
  const minutes = Array.from({ length: 8 }, () => {
    for (const player of world.crew.values()) player.bag.delete('copper');
    stage(world, ...SCENARIOS.dig.restage(crew));
    return play(60).tilesDug;
  });
  const [{ durability }] = content.tools.filter(({ id }) => id === 'bronze_pick');
  expect(minutes.reduce((sum, tiles) => sum + tiles) / 2).toBeGreaterThan(1.5 * durability);
  expect(Math.min(...[...world.crew.values()].map(({ picks }) => picks.get('bronze_pick')))).toBeGreaterThan(0);
  expect(minutes.at(-1)).toBeGreaterThan(0.6 * minutes[0]);
});
