import { megabytes } from '../figures/figures.ts';
import { worstDelayMs } from '../plan.ts';
import type { Ramp, RampStep } from '../ramp.ts';
import { type Comparison, isWithinBucket } from '../verdict/baseline.ts';
import type { Result } from '../verdict/result.ts';
import { boundText, msText, spreadText } from './units.ts';

/** A result in words, for the terminal and the HTML report alike. */
export interface Table {
  title: string;
  head: string[];
  rows: string[][];
}

const WHY_MORE: Record<Ramp['limitedBy'], string> = {
  server: '',
  tool: 'the tool was the bottleneck, so run it on another machine to learn more',
  players: 'no more were asked for',
  interruption: 'the ramp was interrupted',
};

export function verdictOf({ failures, maxPlayers, limitedBy }: Result): string {
  if (limitedBy === undefined) return failures.length === 0 ? 'Passed' : `Failed: ${failures.join('; ')}`;
  const most =
    limitedBy === 'server' ? `${maxPlayers} players` : `At least ${maxPlayers} players: ${WHY_MORE[limitedBy]}`;
  return failures.length === 0 ? most : `${most}. Failed: ${failures.join('; ')}`;
}

function toolText({ steps, toolWasBottleneck, toolLateMs }: Result): string {
  const late = steps?.filter((step) => step.toolWasBottleneck).map(({ players }) => players) ?? [];
  if (late.length > 0) return `was the bottleneck with ${late.join(', ')} players`;
  return `${toolWasBottleneck ? 'was the bottleneck: its bots ran late' : 'kept up'} (lateness: ${spreadText(toolLateMs)})`;
}

export function summaryOf(result: Result): [string, string][] {
  const { scenario, seconds, perWorld, desyncs, audits, desyncParts, reconnects } = result;
  const parts = Object.entries(desyncParts).map(([part, times]) => `${part} ${times}`);
  const rows: [string, string | undefined][] = [
    ['Run', `${scenario}, ${seconds} s, worlds of ${perWorld}, up to ${worstDelayMs(result)} ms added to a round trip`],
    ['Players joined', `${result.joined} of ${result.players}`],
    ['Errors', [result.errors, ...result.errorMessages].join('; ')],
    ['Desyncs', [`${desyncs} in ${audits} comparisons`, ...parts].join('; ')],
    ['Tiles dug', String(result.tilesDug)],
    ['Enemies in view', String(result.meanEnemiesInView)],
    ['Tick', spreadText(result.tickMs, boundText)],
    ['Input acknowledged', spreadText(result.inputAckMs)],
    ['Join', `${spreadText(result.joinMs)}; up to ${result.joinBytes} bytes`],
    ['Reconnections', reconnects === 0 ? 'none' : `${reconnects}; ${spreadText(result.reconnectMs)}`],
    ['Bytes down', `${result.downBytesPerPlayerSecond} a second for each player`],
    [
      'Server CPU',
      `${result.serverCpuPercent}% of a core; ${result.serverCpuMicrosPerPlayerSecond} µs a second for each player`,
    ],
    ['Server memory', `${megabytes(result.serverRssBytes)} MB`],
    ['The tool itself', toolText(result)],
    ['Worlds kept in', result.data],
  ];
  return rows.filter((row): row is [string, string] => row[1] !== undefined);
}

function worldsTable({ worlds }: Result, maxRows: number): Table {
  const slowest = worlds.toSorted(
    (a, b) => (b.tickMs.p99 ?? 0) - (a.tickMs.p99 ?? 0) || (b.tickMs.p50 ?? 0) - (a.tickMs.p50 ?? 0),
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
      `${serverCpuPercent}%`,
      `${failures.join('; ') || 'kept the limits'}${toolWasBottleneck ? ' (the tool was the bottleneck)' : ''}`,
    ]),
  };
}

function baselineTable({ unlike, changes }: Comparison): Table {
  const changeText = (change: Comparison['changes'][number]): string => {
    if (change.percent === null) return '';
    return isWithinBucket(change) ? 'within a bucket' : `${change.percent > 0 ? '+' : ''}${change.percent}%`;
  };
  return {
    title: `Against the baseline${unlike.length > 0 ? `, in which ${unlike.join(', ')}` : ''}`,
    head: ['Figure', 'Before', 'Now', 'Change'],
    rows: changes.map((change) => [
      change.figure,
      ...[change.before, change.now].map((value) => String(value ?? 'no samples')),
      changeText(change),
    ]),
  };
}

export function tablesOf(result: Result, maxWorlds = Infinity): Table[] {
  return [
    ...(result.steps ? [rampTable(result.steps)] : []),
    ...(result.baseline ? [baselineTable(result.baseline)] : []),
    worldsTable(result, maxWorlds),
  ];
}
