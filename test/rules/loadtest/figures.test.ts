import { afterEach, describe, expect, test, vi } from 'vitest';
import { shareReadings } from '../../../server/admin/server/processes.ts';
import { percentiles, record } from '../../../server/loadtest/figures/histogram.ts';
import { bucketGrowth, serverFiguresOf, useBetween } from '../../../server/loadtest/figures/server-figures.ts';
import { emptyTally, recordLateness, sumOf } from '../../../server/loadtest/figures/tally.ts';
import { merge } from '../../../server/loadtest/verdict/merge.ts';
import { reportWith, resultOf, times } from './made-up.ts';

test('the percentiles of summed tallies are those of all their samples', () => {
  const tallies = [emptyTally(), emptyTally()];
  for (let ms = 200; ms > 0; ms--) record(tallies[ms % 2].inputAckMs, ms + 0.2);
  expect(percentiles(sumOf(tallies).inputAckMs)).toEqual({ p50: 100, p95: 190, p99: 198, max: 200 });
});

test("one stall of a second in half a minute shows in the tool's lateness at p99", () => {
  const tally = emptyTally();
  for (let tick = 0; tick < 580; tick++) recordLateness(tally, tick === 0 ? 1000 : 1);
  expect(percentiles(tally.toolLateMs).p99).toBeGreaterThan(500);
});

describe("the server's figures", () => {
  afterEach(() => vi.useRealTimers());
  const process = (id, uptimeSeconds, cpuSeconds, players, tickCounts = {}) => ({
    id,
    uptimeSeconds,
    cpuSeconds,
    players,
    tickCounts,
    loopDelayCounts: {},
    rssBytes: 100,
  });
  const reading = (...processes) => ({ processes, silent: 0 });

  test("count only the measured time, as a bucket's bound in two digits", () => {
    expect(percentiles(bucketGrowth({ 0.1: 500 }, { 0.1: 500, 1.28: 60, 23.7: 40 }))).toEqual(times(1.3, 24));
  });

  test('add up every process, in whatever order they answer, and divide by all their players', () => {
    const from = reading(process('a', 900, 400, 10, { 1: 70 }), process('b', 5, 1, 30));
    const to = reading(process('b', 7, 1.6, 30, { 9: 40 }), process('a', 902, 400.2, 10, { 1: 130 }));
    expect(serverFiguresOf(useBetween(from, to))).toMatchObject({
      serverCpuPercent: 40,
      serverCpuMicrosPerPlayerSecond: 10_000,
      serverPlayers: 40,
      serverRssBytes: 200,
      tickMs: times(1, 9),
    });
  });

  test('do not go negative when a process restarts, and are marked as partial', () => {
    const use = useBetween(
      reading(process('a', 9, 4, 1), process('b', 9, 4, 1)),
      reading(process('a', 10, 4.5, 1), process('c', 1, 0.1, 0)),
    );
    expect(use).toMatchObject({ cpuSeconds: 0.5, isPartial: true });
  });

  test('come from all processes whichever is asked, with a count of those that stay silent', async () => {
    vi.useFakeTimers();
    const hearers = [];
    const cluster = {
      join(_, hear) {
        hearers.push(hear);
        return {
          tellOthers: async (message) =>
            hearers.filter((other) => other !== hear).map((other) => other(message)).length,
        };
      },
    };
    const [, askB] = ['a', 'b'].map((id) => shareReadings(cluster, async () => ({ id })));
    expect(await askB()).toEqual({ processes: [{ id: 'b' }, { id: 'a' }], silent: 0 });
    hearers.push(() => {});
    const [answer] = await Promise.all([askB(), vi.runAllTimersAsync()]);
    expect(answer).toEqual({ processes: [{ id: 'b' }, { id: 'a' }], silent: 1 });
  });
});

describe('a merged report', () => {
  const part = (file, changes, counted) => ({
    ...resultOf(reportWith(changes, { joinMs: { [file.charCodeAt(0)]: 1 }, ...counted })),
    file,
  });
  const experiences = (freezeMs) => ({ 0: { freezeMs, corrections: 1, harm: 10, downs: 0 } });

  test("has the percentiles of all samples, the sums of the bots' counts, and the server's figures once", () => {
    const merged = merge(
      [
        part(
          'a',
          {},
          { inputAckMs: { 20: 96 }, counters: { ore: 2 }, passedChecks: { fed: 3 }, experiences: experiences(30) },
        ),
        part(
          'b',
          {},
          { inputAckMs: { 90: 4 }, counters: { ore: 5 }, passedChecks: { fed: 1 }, experiences: experiences(700) },
        ),
      ],
      { freezeMs: 600 },
      '',
    );
    expect(merged).toMatchObject({
      players: 16,
      tilesDug: 80,
      counters: { ore: 7 },
      checks: { fed: { passed: 4, failed: 0 } },
      inputAckMs: { p50: 20, p95: 20, p99: 90 },
      downBytesPerPlayerSecond: 900,
      serverCpuPercent: 12,
      doubts: [],
      failures: ['longest freeze max 700 ms is over 600 ms'],
      timeline: [
        { second: 1, present: 16 },
        { second: 2, present: 16 },
      ],
    });
  });

  test("keeps each generator's failures and doubts, by its file", () => {
    const { failures, doubts } = merge(
      [part('a', { tickMs: times(60) }), part('b', { toolWasBottleneck: true })],
      {},
      '',
    );
    expect(failures).toEqual(['a: tick p99 60 ms is over 25 ms']);
    expect(doubts).toEqual([expect.stringMatching(/^b: The tool was the bottleneck/)]);
  });

  test.each([
    ['together for 0 of 62 s', { measuredFrom: new Date(60_000).toISOString() }],
    ['different servers', { serverProcesses: ['z'] }],
  ])('is in doubt for generators that measured %s', (doubt, changes) => {
    expect(merge([part('a'), part('b', changes)], {}, '').doubts).toEqual([expect.stringContaining(doubt)]);
  });

  test('refuses one run given twice', () => {
    expect(() => merge([part('a'), { ...part('a'), file: 'copy' }], {}, '')).toThrow('one run twice: a and copy');
  });
});
