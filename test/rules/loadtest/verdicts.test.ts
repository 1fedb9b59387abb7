import { describe, expect, test } from 'vitest';
import { bucketPercentiles } from '../../../server/loadtest/figures/server-figures.ts';
import { count, emptyTally, percentiles, sumOf } from '../../../server/loadtest/figures/tally.ts';
import { ramp } from '../../../server/loadtest/ramp.ts';
import { drawChart } from '../../../server/loadtest/report/chart.ts';
import { htmlReport } from '../../../server/loadtest/report/html-report.ts';
import { summaryOf, tablesOf, verdictOf } from '../../../server/loadtest/report/tables.ts';
import { compare, regressionsOf } from '../../../server/loadtest/verdict/baseline.ts';
import { failuresOf } from '../../../server/loadtest/verdict/limits.ts';
import { exitCodeOf } from '../../../server/loadtest/verdict/result.ts';
import { arrivalTimes, delayLine } from '../../../server/loadtest/workers/network.ts';
import { LATENCY_BUCKETS } from '../../../server/metrics.ts';
import { Random } from '../../../shared/worldgen/random.ts';
import { LIMITS, reportWith, resultWith } from './made-up.ts';

const SLOW = { tickMs: { p50: 20, p99: 60 } };
const TOOL_LATE = { ...SLOW, toolWasBottleneck: true };
const rowsOf = (result) => Object.fromEntries(summaryOf(result));

describe('percentiles', () => {
  test('of summed tallies are those of all their samples', () => {
    const tallies = [emptyTally(), emptyTally()];
    for (let ms = 200; ms > 0; ms--) count(tallies[ms % 2].ackMs, ms + 0.2);
    expect(percentiles(sumOf(tallies).ackMs)).toEqual({ p50: 100, p99: 198 });
  });

  test('of no samples are null, read as no samples, and miss no limit', () => {
    const result = resultWith({ inputAckMs: percentiles({}) });
    expect(result.inputAckMs).toEqual({ p50: null, p99: null });
    expect(rowsOf(result)['Input acknowledged']).toBe('no samples');
    expect(failuresOf(result, { inputAckMs: 0 })).toEqual([]);
  });

  test("of the server count only the measured time, and read as their bucket's bound in two digits", () => {
    const tickMs = bucketPercentiles({ 0.1: 500 }, { 0.1: 500, 1.28: 60, 23.7: 40 });
    expect(rowsOf(resultWith({ tickMs })).Tick).toBe('p50 ≤ 1.3 ms, p99 ≤ 24 ms');
    expect(rowsOf(resultWith({ tickMs: bucketPercentiles({}, { 0.1: 9, 10000: 1 }) })).Tick).toBe(
      'p50 ≤ 0.1 ms, p99 > 1 s',
    );
  });

  test('in neighbouring buckets are no regression, and three buckets apart are one', () => {
    const runs = LATENCY_BUCKETS.map((bound) => reportWith({ tickMs: bucketPercentiles({}, { [bound * 1000]: 1 }) }));
    const regressions = (apart) =>
      runs.slice(apart).filter((run, at) => regressionsOf(compare(runs[at], run), 0).length);
    expect(regressions(1)).toEqual([]);
    expect(regressions(3)).toHaveLength(runs.length - 3);
  });
});

describe('limits', () => {
  test.each([
    ['tickMs', 4.7, 'tick p99'],
    ['inputAckMs', 55, 'acknowledgement'],
    ['joinMs', 80, 'join p99'],
    ['downBytesPerPlayerSecond', 900, 'bytes'],
    ['serverCpuPercent', 12, 'CPU'],
    ['memoryMb', 100, 'memory'],
  ])('%s may be reached and not passed', (name, figure, words) => {
    expect(failuresOf(reportWith(), { [name]: figure })).toEqual([]);
    expect(failuresOf(reportWith(), { [name]: figure - 1 })).toEqual([expect.stringContaining(words)]);
  });

  test('on memory hold at the peak', () => {
    const report = reportWith({ timeline: [{ serverRssBytes: 150e6 }] });
    expect(failuresOf(report, { memoryMb: 120 })).toEqual(['server memory 150 MB is over 120 MB']);
  });

  test('on acknowledging allow for all that the network adds', () => {
    expect(failuresOf(reportWith({ latency: 20, jitter: 20, stall: 10 }), { inputAckMs: 5 })).toEqual([]);
  });

  test('a desync names the parts that differed', () => {
    expect(failuresOf(reportWith({ desyncs: 2, desyncParts: { tiles: 1, enemies: 2 } }), {})).toEqual([
      '2 desyncs (in tiles, enemies)',
    ]);
  });
});

describe('a ramp', () => {
  async function rampOf(changesAt) {
    const runWith = async (players) => reportWith({ players, ...changesAt(players) });
    const { faults, ...report } = await ramp(runWith, { players: 256, perWorld: 8 }, LIMITS);
    const result = resultWith({ ...report, failures: [...failuresOf(report, LIMITS), ...faults] });
    return { verdict: verdictOf(result), code: exitCodeOf(result), tool: rowsOf(result)['The tool itself'], result };
  }

  test('finds the most players that the server holds', async () => {
    expect(await rampOf((players) => players > 100 && SLOW)).toMatchObject({ verdict: '96 players', code: 0 });
  });

  test('that the tool cut short says at least, blames the tool, and has an exit code of its own', async () => {
    expect(await rampOf((players) => players > 8 && TOOL_LATE)).toMatchObject({
      verdict: expect.stringMatching(/^At least 8 players: the tool was the bottleneck/),
      code: 2,
      tool: 'was the bottleneck with 32, 16 players',
      result: { toolWasBottleneck: true },
    });
  });

  test('is exact when the server fails a step below those that the tool spoilt', async () => {
    const changesAt = (players) => (players > 100 ? TOOL_LATE : players > 80 && SLOW);
    expect(await rampOf(changesAt)).toMatchObject({ verdict: '80 players', code: 0 });
  });

  test('that never fails says at least, and passes', async () => {
    expect(await rampOf(() => ({}))).toMatchObject({
      verdict: expect.stringMatching(/^At least 256 players/),
      code: 0,
    });
  });

  test('in which no step passes fails, unless the tool was to blame', async () => {
    expect((await rampOf(() => SLOW)).code).toBe(1);
    expect((await rampOf(() => TOOL_LATE)).code).toBe(2);
  });

  test('fails for a desync in any step, however late the tool ran', async () => {
    const desync = { ...TOOL_LATE, desyncs: 1, desyncParts: { tiles: 1 } };
    expect((await rampOf((players) => players > 64 && desync)).code).toBe(1);
  });

  test('is drawn against players, with the steps that the tool spoilt marked', async () => {
    const html = htmlReport((await rampOf((players) => players > 8 && TOOL_LATE)).result);
    expect(html.match(/>players<\/text>/g)).toHaveLength(2);
    // Two steps, on two lines in each of two charts.
    expect(html.match(/class="doubtful"/g)).toHaveLength(8);
  });
});

test('a comparison gives each change, names the settings that differ, and fails past its limit', () => {
  const comparison = compare(
    reportWith({ seed: 3 }),
    reportWith({ downBytesPerPlayerSecond: 1170, serverRssBytes: 50e6 }),
  );
  expect(comparison.unlike).toEqual(['seed was 3']);
  expect(comparison.changes).toContainEqual({ figure: 'serverRssBytes', before: 100e6, now: 50e6, percent: -50 });
  expect(regressionsOf(comparison, 29)).toEqual(['downBytesPerPlayerSecond is 30% over the baseline']);
  expect(regressionsOf(comparison, 30)).toEqual([]);
});

test('the slowest world comes first', () => {
  const worlds = [4, 90, null, 12].map((p99, index) => ({ ...reportWith({ tickMs: { p50: p99, p99 } }), index }));
  const [{ title, rows }] = tablesOf(resultWith({ worlds }), 2);
  expect({ title, worlds: rows.map(([index]) => index) }).toEqual({
    title: 'The slowest 2 of 4 worlds',
    worlds: ['1', '3'],
  });
});

describe('the HTML report', () => {
  test('names its date, target, version and flags, and has legends and limit lines', () => {
    const html = htmlReport(resultWith());
    for (const text of ['2026-01-02T03:04:05Z', 'http://127.0.0.1:2567/', '1.2.3', '--seed 7', '━ p99', 'limit 100'])
      expect(html).toContain(text);
    expect(html.match(/<path class="limit"/g)).toHaveLength(2);
  });

  test('keeps messages as text', () => {
    const errorMessages = ['<script>'];
    expect(htmlReport(resultWith({ errorMessages, failures: errorMessages, flags: '<script>' }))).not.toContain(
      '<script',
    );
  });

  test('draws a run that ended before its first sample', () => {
    expect(htmlReport(resultWith({ timeline: [] }))).not.toMatch(/NaN|undefined|Infinity/);
  });

  test('leaves a gap where there were no samples', () => {
    const chart = drawChart({ title: '', across: '', xs: [1, 2, 3, 4], lines: { p99: [5, null, 5, 5] } });
    expect(chart).toMatch(/<path d="M[\d ]+M[\d ]+L[\d ]+"/);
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
