const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
] as const;

/** In its largest whole unit, such as "3 min". */
export function roughly(seconds: number): string {
  const [unit, size] = UNITS.find(([, each]) => seconds >= each) ?? ['s', 1];
  return `${Math.max(0, Math.floor(seconds / size))} ${unit}`;
}

export function ago(atMs: number | null, nowMs: number): string {
  return atMs === null ? 'never' : `${roughly((nowMs - atMs) / 1000)} ago`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Such as `m5a7b1vzk1wv-2027-01-31T04-00-00-123Z.deepwick`, which sorts by time and suits every file system. */
export function exportName(world: string, atMs: number): string {
  return `${world}-${new Date(atMs).toISOString().replace(/[:.]/g, '-')}.deepwick`;
}
