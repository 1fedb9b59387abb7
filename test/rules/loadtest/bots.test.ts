import { describe, expect, test } from 'vitest';
import { emptyTally } from '../../../server/loadtest/figures/tally.ts';
import { arrivalTimes, delayLine } from '../../../server/loadtest/workers/network.ts';
import { SceneStager } from '../../../server/loadtest/workers/scene.ts';
import { visitsOf } from '../../../server/loadtest/workers/schedule.ts';
import { Script } from '../../../server/loadtest/workers/script.ts';
import { Random } from '../../../shared/worldgen/random.ts';

describe('stages', () => {
  const stages = [
    [4, 4],
    [2, 4],
    [2, 2],
    [0, 3],
  ].map(([seconds, players]) => ({ seconds, players }));
  const presentAt = (ms) =>
    [0, 1, 2, 3].filter((bot) => visitsOf({ stages }, bot).some(({ fromMs, untilMs }) => fromMs <= ms && ms < untilMs));

  test('rise evenly, hold, fall with the last to come first, and bring the same bots back', () => {
    const seconds = [0.5, 1.5, 2.5, 3.5, 5.5, 6.25, 7.25, 8.5];
    expect(seconds.map((second) => presentAt(1000 * second).join(''))).toEqual([
      '0',
      '01',
      '012',
      '0123',
      '0123',
      '0123',
      '012',
      '012',
    ]);
    expect(visitsOf({ stages }, 2)).toEqual([
      { fromMs: 2000, untilMs: 8000 },
      { fromMs: 8000, untilMs: Infinity },
    ]);
  });

  test('set the scene for each newcomer, and leave the earlier players as they are', async () => {
    const sent = [];
    const stage = ({ players }) => [
      { type: 'wave' },
      ...players.map((player) => ({ type: 'teleport', player, tile: players.length })),
      { type: 'horde', count: players.length },
    ];
    const scene = new SceneStager({ stage }, async (stagings) => sent.push(stagings.map(Object.values).join(' ')));
    await Promise.all([[1], [1, 2]].map((players) => scene.stage({ players })));
    expect(sent).toEqual(['wave teleport,1,1 horde,1', 'teleport,2,2 horde,2']);
  });
});

describe("a scenario's code", () => {
  function run(behaviour) {
    const world = { tally: emptyTally() };
    const script = new Script({ behaviour }, 0, 1, world);
    script.think({}, {});
    script.hear({ type: 'mined' });
    script.think({}, {});
    script.end({ tick: 7 });
    return world.tally;
  }

  test('counts and checks while it plays, on events and at the end', () => {
    const tally = run((_, __, { count, check, onEvent, onEnd }) => {
      onEvent(({ type }) => count(type, 5));
      onEnd(({ tick }) => check('ended', tick === 8));
      return () => {
        count('constructor');
        check('thinks', true);
      };
    });
    expect(tally).toMatchObject({
      counters: { mined: 5, constructor: 2 },
      passedChecks: { thinks: 2 },
      failedChecks: { ended: 1 },
    });
  });

  test.each([
    ['was given a function', ({ check }) => check('lazy', () => false)],
    ['was given NaN', ({ count }) => count('depth', Number.NaN)],
    ['needs a name', ({ count }) => count(undefined)],
    ['at most 100 counters', ({ count }) => Array.from({ length: 101 }, (_, at) => count(`n${at}`))],
  ])('is stopped, with one error, by a mistake: %s', (cause, mistake) => {
    const { errors } = run((_, __, recorder) => () => mistake(recorder));
    expect(Object.entries(errors)).toEqual([[expect.stringContaining(cause), 1]]);
  });
});

describe('the network', () => {
  const delaysOf = (network) => {
    const arrivalOf = arrivalTimes(network, new Random(1));
    return Array.from({ length: 2000 }, (_, at) => arrivalOf(at * 10) - at * 10);
  };

  test('adds half the latency, and up to half the jitter, each way', () => {
    const delays = delaysOf({ latency: 100, jitter: 40 });
    expect(Math.min(...delays)).toBeCloseTo(50, 0);
    expect(Math.max(...delays)).toBeCloseTo(70, 0);
  });

  test('stalls for as long as asked in every ten seconds', () => {
    expect(delaysOf({ latency: 0, stall: 500 }).filter((delay) => delay > 0)).toHaveLength(100);
  });

  test('lets no frame overtake another', async () => {
    const delays = [30, 0, 10];
    const line = delayLine((nowMs) => nowMs + delays.shift());
    const arrived = [];
    await Promise.all([1, 2, 3].map((frame) => new Promise((resolve) => line(() => resolve(arrived.push(frame))))));
    expect(arrived).toEqual([1, 2, 3]);
  });
});
