import { existsSync, readFileSync, realpathSync } from 'node:fs';

/** The second column of a table such as /etc/fstab, which writes a space as `\040`. Empty on a system without it. */
function mountPointsIn(table: string): string[] {
  const lines = existsSync(table) ? readFileSync(table, 'utf8').split('\n') : [];
  return lines
    .map((line) => /^\s*[^#\s]\S*\s+(\/\S*?)\/*(\s|$)/.exec(line)?.[1])
    .filter((point) => point !== undefined)
    .map((point) => point.replace(/\\(\d{3})/g, (_, octal) => String.fromCharCode(Number.parseInt(octal, 8))));
}

/** The mount point at or above a real path that should have a disk on it and has none, if there is one. */
export function unmountedAbove(
  path: string,
  tables = { expected: '/etc/fstab', mounted: '/proc/self/mounts' },
): string | undefined {
  const mounted = mountPointsIn(tables.mounted);
  if (mounted.length === 0) return undefined;
  // An entry may name a link to the mount point, or the mount point through one.
  const expected = mountPointsIn(tables.expected)
    .filter((point) => existsSync(point))
    .map((point) => realpathSync(point));
  return expected.find((point) => `${path}/`.startsWith(`${point}/`) && !mounted.includes(point));
}
