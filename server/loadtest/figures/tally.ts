import { TICK_MS } from '../../../shared/game/time.ts';
import { addCounts, byName, type Counts, type Histogram, record } from './histogram.ts';

const SUMS = [
  ...['joined', 'audits', 'desyncs', 'tilesDug', 'reconnects', 'actions', 'downBytes', 'botTicks', 'enemiesSeen'],
  // Arrivals less departures.
  'present',
  'failedStagings',
] as const;
const COUNTS = ['errors', 'desyncParts', 'refusals', 'counters', 'passedChecks', 'failedChecks'] as const;
const TIMES = ['inputAckMs', 'joinMs', 'reconnectMs', 'toolLateMs'] as const;

/** What happened to one bot that a person in its place would have noticed. */
export interface Experience {
  /** The longest freeze. */
  freezeMs: number;
  corrections: number;
  harm: number;
  downs: number;
}

/** What the bots of a world have counted. */
export interface Tally
  extends Record<(typeof SUMS)[number], number>,
    Record<(typeof COUNTS)[number], Counts>,
    Record<(typeof TIMES)[number], Histogram> {
  /** The bytes of the largest join. */
  joinBytes: number;
  /** By each bot's number in the run. */
  experiences: Record<string, Experience>;
}

export function emptyTally(): Tally {
  return { ...byName(SUMS, () => 0), ...byName([...COUNTS, ...TIMES], () => ({})), joinBytes: 0, experiences: {} };
}

export function addExperience(tally: Tally, bot: string | number, more: Experience): void {
  tally.experiences[bot] ??= { freezeMs: 0, corrections: 0, harm: 0, downs: 0 };
  const sum = tally.experiences[bot];
  sum.freezeMs = Math.max(sum.freezeMs, more.freezeMs);
  sum.corrections += more.corrections;
  sum.harm += more.harm;
  sum.downs += more.downs;
}

/**
 * Records a late timer, with a sample for each tick that it slept through. Otherwise a stall of seconds would be one
 * sample, lost below p99.
 */
export function recordLateness(tally: Tally, lateMs: number): void {
  record(tally.toolLateMs, lateMs);
  for (let missedMs = lateMs - TICK_MS; missedMs > 0; missedMs -= TICK_MS) record(tally.toolLateMs, missedMs);
}

export function addTally(sum: Tally, part: Tally): void {
  for (const name of SUMS) sum[name] += part[name];
  for (const name of [...COUNTS, ...TIMES]) addCounts(sum[name], part[name]);
  for (const [bot, experience] of Object.entries(part.experiences)) addExperience(sum, bot, experience);
  sum.joinBytes = Math.max(sum.joinBytes, part.joinBytes);
}

export function sumOf(parts: Iterable<Tally>): Tally {
  const sum = emptyTally();
  for (const part of parts) addTally(sum, part);
  return sum;
}
