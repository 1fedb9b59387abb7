import { TICKS_PER_SECOND } from './game/time.ts';

const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
] as const;

/** A duration in its largest whole unit, such as "3 min". */
export function roughly(seconds: number): string {
  const [unit, size] = UNITS.find(([, each]) => seconds >= each) ?? ['s', 1];
  return `${Math.max(0, Math.floor(seconds / size))} ${unit}`;
}

export function ago(atMs: number | null, nowMs: number): string {
  return atMs === null ? 'never' : `${roughly((nowMs - atMs) / 1000)} ago`;
}

/** A number of ticks as a clock shows it, such as "1:02:03" or "2:03". */
export function playTime(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  const [hours, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  return [hours, ...rest.map((part) => String(part).padStart(2, '0'))].join(':').replace(/^0:0?/, '');
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * An export's file name, such as `m5a7b1vzk1wv-2027-01-31T04-00-00-123Z.deepwick`. It sorts by time and suits every
 * file system.
 */
export function exportName(world: string, atMs: number): string {
  return `${world}-${new Date(atMs).toISOString().replace(/[:.]/g, '-')}.deepwick`;
}

export function recordingName(world: string, atMs: number): string {
  return `${exportName(world, atMs)}-recording`;
}

export const RECORDING_NOTE =
  '"deepwick replay FILE --watch" shows it. It holds the players\' names, and gives away where the hidden finds are.';
