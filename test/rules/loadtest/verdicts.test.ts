import { describe, expect, test } from 'vitest';
import { percentiles } from '../../../server/loadtest/figures/histogram.ts';
import { bucketGrowth, noUse, serverFiguresOf } from '../../../server/loadtest/figures/server-figures.ts';
import { flagLimitsOf, planOf, serverOf } from '../../../server/loadtest/flags.ts';
import { ramp } from '../../../server/loadtest/ramp.ts';
import { drawChart } from '../../../server/loadtest/report/chart.ts';
import { verdictOf } from '../../../server/loadtest/report/headline.ts';
import { htmlReport } from '../../../server/loadtest/report/html-report.ts';
import { summaryOf, tablesOf } from '../../../server/loadtest/report/tables.ts';
import { compare, regressionsOf } from '../../../server/loadtest/verdict/baseline.ts';
import {
  FLAG_FIGURES,
  failuresOf,
  limitsOfFlags,
  limitsOfScenario,
  scenarioLimitsSchema,
} from '../../../server/loadtest/verdict/limits.ts';
import { exitCodeOf } from '../../../server/loadtest/verdict/result.ts';
import { LATENCY_BUCKETS } from '../../../server/metrics.ts';
import { LIMITS, NO_SAMPLES, reportWith, resultOf, resultWith, times } from './made-up.ts';

const SLOW = { tickMs: times(20, 60) };
const TOOL_LATE = { ...SLOW, toolWasBottleneck: true };
const rowsOf = (result) => Object.fromEntries(summaryOf(result));
const flagFailures = (report, flags) => failuresOf(report, limitsOfFlags(flags, report));

describe('the top of a report', () => {
  test('says Passed for a run that kept its limits and is in no doubt', () => {
    expect(resultWith()).toMatchObject({ outcome: 'passed', doubts: [], notes: [] });
    expect(htmlReport(resultWith())).toMatch(/class="verdict passed"><p><b>Passed<.*can be trusted/);
  });

  test('does not say so where no limit was set, and points out the lag', () => {
    const result = resultWith({ inputAckMs: times(1300) }, []);
    expect(verdictOf(result)).toMatch(/^Not judged/);
    expect(result.notes).toEqual([expect.stringContaining('input acknowledgement p99 1300 ms is over 150 ms')]);
  });

  test.each([
    ['The tool was the bottleneck', {}, { toolLateMs: { 1: 90, 80: 10 } }],
    ['The tool was the bottleneck', {}, { toolLateMs: {} }],
    ['The bots did nothing', {}, { inputAckMs: {} }],
    ['Most actions were refused: 9 of 10', {}, { actions: 10, refusals: { missing: 8, unknown: 1 } }],
    ['a desync would not show', {}, { audits: 0 }],
    ['A process of the server', { serverWasPartlyRead: true }, {}],
  ])('is inconclusive, and says why: %s', (doubt, changes, counted) => {
    const result = resultOf(reportWith(changes, counted), [{ figure: 'tickMs.p99', max: 25 }]);
    expect(result).toMatchObject({ outcome: 'inconclusive', doubts: [expect.stringContaining(doubt)] });
  });

  test('blames the tool when it stalled and no bot got in', () => {
    const report = reportWith({}, { joined: 0, errors: { unreachable: 8 }, toolLateMs: { 1: 999, 6000: 1 } });
    expect(rowsOf(resultOf(report))['The tool itself']).toMatch(/^was the bottleneck/);
  });

  test.each([
    ["bottleneck in the baseline's run", { toolWasBottleneck: true }],
    ["baseline's run failed: interrupted", { failures: ['interrupted'] }],
    ['another load: dug was 5000', { dug: 5000 }],
  ])('doubts a comparison: %s', (doubt, changes) => {
    const result = resultOf(reportWith(), LIMITS, { saved: reportWith(changes), maxRegressionPercent: 20 });
    expect(result).toMatchObject({ outcome: 'inconclusive', doubts: [expect.stringContaining(doubt)] });
  });
});

test('refused actions are listed by reason', () => {
  const result = resultWith({ actions: 20, refusals: { unknown: 1, missing: 8 } });
  expect(rowsOf(result).Actions).toBe('20 sent, 9 refused (missing 8, unknown 1)');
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
    expect(flagFailures(reportWith(), { [name]: figure })).toEqual([]);
    expect(flagFailures(reportWith(), { [name]: figure - 1 })).toEqual([expect.stringContaining(words)]);
  });

  test.each(Object.keys(FLAG_FIGURES))('%s is missed if it has no samples', (name) => {
    const nothing = { ...serverFiguresOf(noUse()), inputAckMs: NO_SAMPLES, joinMs: NO_SAMPLES, meanPlayers: 0 };
    expect(flagFailures(reportWith(nothing), { [name]: 1e7 })).toEqual([expect.stringContaining('but no samples')]);
  });

  test('of a scenario hold from above and below, and one on a counter that was never counted is missed', () => {
    const limits = {
      'inputAckMs.p95': 50,
      tilesDug: { min: 41 },
      'counters.ore': { min: 2, max: 3 },
      'counters.oer': 5,
    };
    expect(failuresOf(reportWith({ counters: { ore: 3 } }), limitsOfScenario({ limits }))).toEqual([
      'input acknowledgement p95 55 ms is over 50 ms',
      'tiles dug 40 is under 41',
      'the counter "oer" has a limit, but no samples',
    ]);
  });

  test('a failed check fails the run, unless a limit allows its share', () => {
    const report = reportWith({ checks: { fed: { passed: 9, failed: 1 } } });
    expect(failuresOf(report, [])).toEqual(['the check "fed" failed 1 of 10 times']);
    expect(failuresOf(report, [{ figure: 'checks.fed', min: 0.9 }])).toEqual([]);
    expect(failuresOf(report, [{ figure: 'checks.fed', min: 0.95 }])).toHaveLength(1);
  });

  test.each([
    [{ 'inputAckMS.p95': 1 }, 'did you mean "inputAckMs.p95"'],
    [{ tilesDug: {} }, 'needs a min or a max'],
    [{ tilesDug: ['p(95)<200'] }, 'expected a maximum'],
    [{ 'checks.fed': 0.9 }, 'least share'],
  ])('that cannot work are refused: %j', (limits, cause) => {
    expect(scenarioLimitsSchema.safeParse(limits).error.issues[0].message).toContain(cause);
  });

  test('on memory hold at the peak', () => {
    const report = reportWith({ timeline: [{ serverRssBytes: 150e6 }] });
    expect(flagFailures(report, { memoryMb: 120 })).toEqual(['server memory 150 MB is over 120 MB']);
  });

  test('on acknowledging allow for all that the network adds', () => {
    expect(flagFailures(reportWith({ latency: 20, jitter: 20, stall: 10 }), { inputAckMs: 5 })).toEqual([]);
  });

  test('a desync names the parts that differed', () => {
    expect(flagFailures(reportWith({ desyncs: 2, desyncParts: { tiles: 1, enemies: 2 } }), {})).toEqual([
      '2 desyncs (in tiles, enemies)',
    ]);
  });
});

describe('flags', () => {
  const stages = [
    { seconds: 5, players: 20 },
    { seconds: 7, players: 0 },
  ];
  const link = (world, host = '127.0.0.1') => `http://${host}/dig/#world=${world}&invite=secret`;
  const ALL = { serverFigures: true, inputs: true };

  test("replace a scenario's stages where they say how many play", () => {
    expect(planOf({}, { stages })).toMatchObject({ stages, players: 20, seconds: 12 });
    expect(planOf({ players: 2 }, { stages })).toMatchObject({ stages: undefined, players: 2, seconds: 30 });
  });

  test('set no default limit where the scenario has its own, or the run can have no samples', () => {
    const limitsFor = (scenario, expects) =>
      Object.keys(JSON.parse(JSON.stringify(flagLimitsOf({ ramp: true }, scenario, expects))));
    expect(limitsFor({}, ALL)).toEqual(['tickMs', 'inputAckMs']);
    expect(limitsFor({ limits: { 'inputAckMs.p99': 300 } }, ALL)).toEqual(['tickMs']);
    expect(limitsFor({}, { ...ALL, inputs: false })).toEqual(['tickMs']);
    expect(limitsFor({}, { ...ALL, serverFigures: false })).toEqual(['inputAckMs']);
  });

  test('with invites share the bots among their worlds, and send no admin token', () => {
    const flags = { invite: [link('a'), link('b')], players: 5, adminToken: 'from the environment' };
    expect(planOf(flags, {})).toMatchObject({
      perWorld: 3,
      invited: [{ world: 'a', invite: 'secret' }, { world: 'b' }],
    });
    expect(serverOf(flags)).toEqual({ url: 'http://127.0.0.1/dig/' });
  });

  test.each([
    ['needs the whole link', () => serverOf({ invite: ['http://127.0.0.1/#world=a'] })],
    ['to the same server', () => serverOf({ invite: [link('a'), link('b', '127.0.0.2')] })],
    ['need 3 invites', () => planOf({ invite: [link('a')], players: 5, perWorld: 2 }, {})],
    ["server CPU needs the server's --admin-token", () => flagLimitsOf({ maxCpuPercent: 5 }, {}, { inputs: true })],
  ])('with invites refuse what cannot work: %s', (cause, run) => {
    expect(run).toThrow(cause);
  });
});

describe('a ramp', () => {
  async function rampOf(changesAt) {
    const runWith = async (players) => reportWith({ players, ...changesAt(players) });
    const report = await ramp(runWith, { players: 256, perWorld: 8 }, LIMITS);
    const result = resultOf(report);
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

  test("ends at an error of the scenario's, and gives no number of players", async () => {
    const { verdict, result } = await rampOf(() => ({ errors: 1, errorMessages: ["the scenario's stage failed"] }));
    expect({ verdict, steps: result.steps.length }).toEqual({
      verdict: "Failed: the scenario's stage failed",
      steps: 1,
    });
  });

  test('is drawn against players, with the steps that the tool spoilt marked', async () => {
    const html = htmlReport((await rampOf((players) => players > 8 && TOOL_LATE)).result);
    expect(html.match(/>players<\/text>/g)).toHaveLength(2);
    // Two steps, on three lines in each of two charts.
    expect(html.match(/class="doubtful"/g)).toHaveLength(12);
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

test('tick times in neighbouring buckets are no regression, and three buckets apart are one', () => {
  const runs = LATENCY_BUCKETS.map((bound) =>
    reportWith({ tickMs: percentiles(bucketGrowth({}, { [bound * 1000]: 1 })) }),
  );
  const regressions = (apart) => runs.slice(apart).filter((run, at) => regressionsOf(compare(runs[at], run), 0).length);
  expect(regressions(1)).toEqual([]);
  expect(regressions(3)).toHaveLength(runs.length - 3);
});

test('a figure that the baseline has and the run lacks is a regression', () => {
  const comparison = compare(reportWith(), reportWith({ serverRssBytes: null }));
  expect(regressionsOf(comparison, 999)).toEqual(['serverRssBytes is in the baseline, but has no samples']);
});

test('the slowest world comes first', () => {
  const worlds = [4, 90, null, 12].map((p99, index) => ({ ...reportWith({ tickMs: times(p99) }), index }));
  const { title, rows } = tablesOf(resultWith({ worlds }), 2).at(-1);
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
    expect(html.match(/<path class="limit"/g)).toHaveLength(3);
  });

  test('keeps messages as text', () => {
    const tag = '<script>';
    const texts = { errorMessages: [tag], doubts: [tag], notes: [tag], flags: tag, counters: { [tag]: 1 } };
    expect(htmlReport(resultWith({ ...texts, checks: { [tag]: { passed: 0, failed: 1 } } }))).not.toContain('<script');
  });

  test('draws a run that ended before its first sample', () => {
    expect(htmlReport(resultWith({ timeline: [], ...serverFiguresOf(noUse()) }))).not.toMatch(
      /NaN|undefined|Infinity|null/,
    );
  });

  test('leaves a gap where there were no samples', () => {
    const chart = drawChart({ title: '', across: '', xs: [1, 2, 3, 4], lines: { p99: [5, null, 5, 5] } });
    expect(chart).toMatch(/<path d="M[\d ]+M[\d ]+L[\d ]+"/);
  });
});
