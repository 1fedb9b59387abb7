import { TICK_MS } from '../../../shared/game/time.ts';
import { type LoadReport, megabytes } from '../figures/figures.ts';
import { type Network, worstDelayMs } from '../plan.ts';

/** Bots that run later than this, at the 99th percentile, spoil the latencies that they measure. */
export const MAX_TOOL_LATE_MS = TICK_MS / 2;

/** Each that is given is checked. The times are at the 99th percentile. */
export interface Limits {
  tickMs?: number;
  /** On top of all that the network adds. */
  inputAckMs?: number;
  joinMs?: number;
  downBytesPerPlayerSecond?: number;
  serverCpuPercent?: number;
  memoryMb?: number;
}

export function ackLimitOf(network: Network, { inputAckMs }: Limits): number | undefined {
  return inputAckMs === undefined ? undefined : inputAckMs + worstDelayMs(network);
}

function over(name: string, value: number | null, limit: number | undefined, unit: string): string[] {
  return value !== null && limit !== undefined && value > limit
    ? [`${name} ${value}${unit} is over ${limit}${unit}`]
    : [];
}

export function desyncsText({ desyncs, desyncParts }: LoadReport): string {
  return `${desyncs} desyncs (in ${Object.keys(desyncParts).join(', ')})`;
}

/** The failures that a tool which runs late cannot have caused. */
export function certainFailuresOf(report: LoadReport, limits: Limits): string[] {
  const memoryMb = megabytes(
    [report, ...report.timeline].reduce((most, each) => Math.max(most, each.serverRssBytes), 0),
  );
  return [
    ...(report.desyncs > 0 ? [desyncsText(report)] : []),
    ...over('bytes down for each player', report.downBytesPerPlayerSecond, limits.downBytesPerPlayerSecond, ' B/s'),
    ...over('server CPU', report.serverCpuPercent, limits.serverCpuPercent, '%'),
    ...over('server memory', memoryMb, limits.memoryMb, ' MB'),
  ];
}

export function failuresOf(report: LoadReport, limits: Limits): string[] {
  return [
    ...report.errorMessages,
    ...(report.joined < report.players ? [`only ${report.joined} of ${report.players} players joined`] : []),
    ...over('tick p99', report.tickMs.p99, limits.tickMs, ' ms'),
    ...over('input acknowledgement p99', report.inputAckMs.p99, ackLimitOf(report, limits), ' ms'),
    ...over('join p99', report.joinMs.p99, limits.joinMs, ' ms'),
    ...certainFailuresOf(report, limits),
  ];
}
