// Decides whether a load test's figures can be trusted.

import { TICK_MS } from '../../../shared/game/time.ts';
import type { LoadReport } from '../figures/figures.ts';
import { percentiles, totalOf } from '../figures/histogram.ts';
import type { Tally } from '../figures/tally.ts';
import { checkLimits, DEFAULT_LIMITS, type Limit, limitsOfFlags, missText } from './limits.ts';

/** Bots that run later than this, at the 99th percentile, spoil the latencies that they measure. */
export const MAX_TOOL_LATE_MS = TICK_MS / 2;
/** Joining generates terrain, so it always runs a little late. A stall this long can cause timeouts. */
const MAX_STALL_MS = 1000;
/** A freeze that a player would notice, on top of what the network adds. */
const NOTICEABLE_FREEZE_MS = 500;

/** Whether the load generator could not keep up. `whole` includes the joining and the warm-up. */
export function wasToolBottleneck(whole: Tally, measured: Tally, seconds: number): boolean {
  const { p99 } = percentiles(measured.toolLateMs);
  // Workers report four times a second, with or without bots. Silence means that they never got to run.
  if (p99 === null ? seconds >= 1 : p99 > MAX_TOOL_LATE_MS) return true;
  return totalOf(whole.errors) > 0 && (percentiles(whole.toolLateMs).max ?? 0) > MAX_STALL_MS;
}

/** What a run was meant to be, which its figures do not show. */
export interface RunIntent {
  hasBehaviour: boolean;
  /** The scenario needs a scene, and an invite cannot set one. */
  lacksScene: boolean;
}

const when = (isSo: boolean, text: string): string[] => (isSo ? [text] : []);

/** Each reason why the figures may not be those of the load that was asked for. */
export function doubtsOf(report: LoadReport, { hasBehaviour, lacksScene }: RunIntent): string[] {
  const { toolWasBottleneck, joined, players, actions } = report;
  const refused = totalOf(report.refusals);
  const wasMeasured = report.seconds > 0 && joined > 0;
  return [
    ...when(
      toolWasBottleneck,
      'The tool was the bottleneck: its bots ran late, so they sent less than players would, and blame the server for their own delay. Use fewer bots, or another machine.',
    ),
    ...when(!wasMeasured, 'Nothing was measured.'),
    ...when(wasMeasured && joined < players, `The load was that of ${joined} players, not ${players}.`),
    ...when(
      wasMeasured && hasBehaviour && report.inputAckMs.p50 === null && actions <= refused,
      'The bots did nothing: the server took no input or action from them.',
    ),
    ...when(
      actions > 0 && refused > actions / 2,
      `Most actions were refused: ${Math.min(refused, actions)} of ${actions}.`,
    ),
    ...when(
      wasMeasured && report.audits === 0,
      "No bot's view was compared with the server's, so a desync would not show.",
    ),
    ...when(
      report.serverWasPartlyRead,
      "A process of the server started, stopped or did not answer, so the server's figures are too low.",
    ),
    ...when(lacksScene, "An invite cannot set the scenario's scene, so the bots started at camp, with nothing."),
  ];
}

/** Notes for the reader that neither fail the run nor cast doubt on its figures. */
export function notesOf(report: LoadReport, limits: Limit[]): string[] {
  const { serverPlayers, meanPlayers, latency, jitter, stall } = report;
  const noticeable = limitsOfFlags(
    { ...DEFAULT_LIMITS, freezeMs: NOTICEABLE_FREEZE_MS + latency + jitter + stall },
    report,
  );
  const unlimited = noticeable.filter(({ figure }) => !limits.some((limit) => limit.figure === figure));
  const lag = checkLimits(report, unlimited).filter(({ value, isKept }) => value !== null && !isKept);
  // Allow a margin, since the server and the bots count arrivals a moment apart.
  const hadOthers = serverPlayers !== null && serverPlayers > 1.1 * meanPlayers + 0.9;
  return [
    ...when(
      lag.length > 0 && !report.toolWasBottleneck,
      `Players would feel lag, on which no limit was set: ${lag.map(missText).join('; ')}.`,
    ),
    ...when(
      hadOthers,
      `The server had ${serverPlayers} players on average, ${meanPlayers} of them these bots. Its CPU is divided among them all.`,
    ),
  ];
}
