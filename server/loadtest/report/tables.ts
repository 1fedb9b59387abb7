import { megabytes, sumOverBots } from '../figures/figures.ts';
import { type Counts, PERCENTILES, type Percentiles, totalOf } from '../figures/histogram.ts';
import { worstDelayMs } from '../plan.ts';
import type { RampStep } from '../ramp.ts';
import { type Change, type Comparison, isWithinBucket } from '../verdict/baseline.ts';
import { amountText } from '../verdict/limits.ts';
import type { Result } from '../verdict/result.ts';
import { boundText, countText, msText, NO_SAMPLES } from './units.ts';

/** A result in words, for the terminal and the HTML report alike. */
export interface Table {
  title: string;
  head: string[];
  rows: string[][];
}

function toolText({ steps, toolWasBottleneck, toolLateMs }: Result): string {
  const late = steps?.filter((step) => step.toolWasBottleneck).map(({ players }) => players) ?? [];
  if (late.length > 0) return `was the bottleneck with ${late.join(', ')} players`;
  if (toolWasBottleneck) return 'was the bottleneck: its bots ran late';
  return toolLateMs.p99 === null ? 'was not timed' : 'kept up';
}

const countsText = (counts: Counts): string =>
  Object.entries(counts)
    .sort(([, a], [, b]) => b - a)
    .map(([name, times]) => `${name} ${times}`)
    .join(', ');

const withDetails = (text: string, details: string): string => (details === '' ? text : `${text} (${details})`);

function serverRows(result: Result): [string, string][] {
  const { serverCpuPercent, serverCpuMicrosPerPlayerSecond, serverPlayers, serverProcesses } = result;
  if (serverCpuPercent === null) return [];
  const processes = serverProcesses.length > 1 ? `, in ${serverProcesses.length} processes` : '';
  const each =
    serverCpuMicrosPerPlayerSecond === null
      ? ''
      : `; ${serverCpuMicrosPerPlayerSecond} µs a second for each of its ${serverPlayers} players`;
  return [
    ['Server CPU', `${serverCpuPercent}% of a core${processes}${each}`],
    ['Server memory', `${megabytes(result.serverRssBytes)} MB${processes}`],
  ];
}

export function summaryOf(result: Result): [string, string][] {
  const { scenario, seconds, perWorld, desyncs, audits, actions, refusals, data } = result;
  return [
    ['Run', `${scenario}, ${seconds} s, worlds of ${perWorld}, up to ${worstDelayMs(result)} ms added to a round trip`],
    ['Players joined', `${result.joined} of ${result.players}`],
    ['Errors', [result.errors, ...result.errorMessages].join('; ')],
    ['Desyncs', withDetails(`${desyncs} in ${audits} comparisons`, countsText(result.desyncParts))],
    ['Actions', withDetails(`${actions} sent, ${totalOf(refusals)} refused`, countsText(refusals))],
    ['Tiles dug', String(result.tilesDug)],
    ['Enemies in view', String(result.meanEnemiesInView)],
    ['Reconnections', String(result.reconnects)],
    ['Bytes down', `${result.downBytesPerPlayerSecond} a second for each player; up to ${result.joinBytes} to join`],
    ...serverRows(result),
    ['The tool itself', toolText(result)],
    ...(data === undefined ? [] : [['Worlds kept in', data] as [string, string]]),
  ];
}

function percentileRow(name: string, values: Percentiles, textOf = msText): string[] {
  return [name, ...PERCENTILES.map((each) => (values[each] === null && each !== 'p50' ? '' : textOf(values[each])))];
}

function feltTable(result: Result): Table {
  const countRow = (label: string, name: 'corrections' | 'harm' | 'downs'): string[] => [
    ...percentileRow(label, result[name], countText),
    String(sumOverBots(result, name)),
  ];
  return {
    title: 'What each player would feel',
    head: ['', ...PERCENTILES, 'all together'],
    rows: [
      [...percentileRow('Longest freeze', result.freezeMs), ''],
      countRow('Corrections of position', 'corrections'),
      countRow('Harm', 'harm'),
      countRow('Downs', 'downs'),
    ],
  };
}

function timesTable(result: Result): Table {
  const ifSampled = (row: string[]): string[][] => (row[1] === NO_SAMPLES ? [] : [row]);
  return {
    title: 'Times',
    head: ['', ...PERCENTILES],
    rows: [
      percentileRow('Input acknowledged', result.inputAckMs),
      percentileRow('Join', result.joinMs),
      ...ifSampled(percentileRow('Reconnection', result.reconnectMs)),
      ...ifSampled(percentileRow('Tick', result.tickMs, boundText)),
      percentileRow("The tool's own lateness", result.toolLateMs),
    ],
  };
}

function limitsTable({ limitResults }: Result): Table {
  return {
    title: 'Limits',
    head: ['Figure', 'Limit', 'Measured', 'Result'],
    rows: limitResults.map(({ figure, min, max, value, isKept, file }) => [
      withDetails(figure, file ?? ''),
      [
        ...(min === undefined ? [] : [`at least ${amountText(figure, min)}`]),
        ...(max === undefined ? [] : [`at most ${amountText(figure, max)}`]),
      ].join(', '),
      value === null ? NO_SAMPLES : amountText(figure, value),
      isKept ? 'kept' : 'MISSED',
    ]),
  };
}

function scenarioTables({ checks, counters }: Result): Table[] {
  return [
    {
      title: 'Checks',
      head: ['Check', 'Passed', 'Failed'],
      rows: Object.entries(checks).map(([name, { passed, failed }]) => [name, String(passed), String(failed)]),
    },
    {
      title: 'Counters',
      head: ['Counter', 'Total'],
      rows: Object.entries(counters).map(([name, total]) => [name, amountText(`counters.${name}`, total)]),
    },
  ];
}

function worldsTable({ worlds }: Result, maxRows: number): Table {
  const slowest = worlds.toSorted(
    (a, b) => (b.tickMs.p99 ?? 0) - (a.tickMs.p99 ?? 0) || (b.inputAckMs.p99 ?? 0) - (a.inputAckMs.p99 ?? 0),
  );
  return {
    title: worlds.length > maxRows ? `The slowest ${maxRows} of ${worlds.length} worlds` : 'Worlds, the slowest first',
    head: [
      'World',
      'Id',
      'Players',
      'Tick p50',
      'Tick p99',
      'Ack p99',
      'Freeze',
      'B/s each',
      'Enemies',
      'Dug',
      'Errors',
      'Desyncs',
    ],
    rows: slowest
      .slice(0, maxRows)
      .map((world) =>
        [
          ...[world.index, world.id, world.joined],
          ...[boundText(world.tickMs.p50), boundText(world.tickMs.p99), msText(world.inputAckMs.p99)],
          msText(world.freezeMs.max),
          ...[world.downBytesPerPlayerSecond, world.meanEnemiesInView, world.tilesDug, world.errors, world.desyncs],
        ].map(String),
      ),
  };
}

function rampTable(steps: RampStep[]): Table {
  return {
    title: 'Steps of the ramp',
    head: ['Players', 'Tick p99', 'Ack p99', 'CPU', 'Result'],
    rows: steps.map(({ players, tickMs, inputAckMs, serverCpuPercent, failures, toolWasBottleneck }) => [
      String(players),
      boundText(tickMs.p99),
      msText(inputAckMs.p99),
      serverCpuPercent === null ? NO_SAMPLES : `${serverCpuPercent}%`,
      `${failures.join('; ') || 'kept the limits'}${toolWasBottleneck ? ' (the tool was the bottleneck)' : ''}`,
    ]),
  };
}

function baselineTable({ changes }: Comparison): Table {
  const changeText = (change: Change): string => {
    if (change.percent === null) return '';
    return isWithinBucket(change) ? 'within a bucket' : `${change.percent > 0 ? '+' : ''}${change.percent}%`;
  };
  return {
    title: 'Against the baseline',
    head: ['Figure', 'Before', 'Now', 'Change'],
    rows: changes.map((change) => [change.figure, ...[change.before, change.now].map(countText), changeText(change)]),
  };
}

export function tablesOf(result: Result, maxWorlds = Infinity): Table[] {
  return [
    ...(result.steps ? [rampTable(result.steps)] : []),
    limitsTable(result),
    ...scenarioTables(result),
    ...(result.baseline ? [baselineTable(result.baseline)] : []),
    feltTable(result),
    timesTable(result),
    worldsTable(result, maxWorlds),
  ].filter(({ rows }) => rows.length > 0);
}
