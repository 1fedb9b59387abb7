// Which backups to keep. Nothing here reads the clock: a world's history is thinned only as newer backups of it are made,
// so neither a wrong clock nor a long break can make it look old.
import type { WorldBackup } from '../store/database.ts';

const HOUR_MS = 3600 * 1000;
const DAY_MS = 24 * HOUR_MS;
/**
 * Going back from the newest, one scheduled backup is kept for each of a number of periods. Empty periods do not count.
 */
const THINNING = [
  { spans: 12, spanMs: 1 },
  { spans: 24, spanMs: 2 * HOUR_MS },
  { spans: 30, spanMs: DAY_MS },
  { spans: Infinity, spanMs: 30 * DAY_MS },
];
/** A backup that was not scheduled is thinned only once there are newer ones from this many other days. */
const EVENT_LIFE_DAYS = 30;
/** Any member can cause `access` backups, so over the cap those go first, except for this many of the newest. */
const SPARED_ACCESS_BACKUPS = 50;

const isSameSpan = (a: WorldBackup, b: WorldBackup | undefined, spanMs: number): boolean =>
  b !== undefined && Math.floor(a.atMs / spanMs) === Math.floor(b.atMs / spanMs);

/** The backups of one world that survive thinning. `backups` is sorted newest first. */
function thinned(backups: WorldBackup[]): WorldBackup[] {
  const spanKeepers: WorldBackup[] = [];
  let [tier, keptInTier, newerDays] = [0, 0, 0];
  return backups.filter((backup, at) => {
    if (at > 0 && !isSameSpan(backup, backups[at - 1], DAY_MS)) newerDays++;
    if (backup.reason !== 'scheduled' && newerDays <= EVENT_LIFE_DAYS) return true;
    if (isSameSpan(backup, spanKeepers.at(-1), THINNING[tier].spanMs)) return false;
    spanKeepers.push(backup);
    if (++keptInTier === THINNING[tier].spans) [tier, keptInTier] = [tier + 1, 0];
    return true;
  });
}

/** Which of these backups, newest first, to delete. The newest of a world that still exists always stays. */
export function surplusBackups(backups: WorldBackup[], living: ReadonlySet<string>, maxBytes: number): WorldBackup[] {
  const byWorld = new Map<string, WorldBackup[]>();
  for (const backup of backups) if (!byWorld.get(backup.world)?.push(backup)) byWorld.set(backup.world, [backup]);
  const piles = [...byWorld].map(([world, all]) => {
    const kept = thinned(all);
    return { kept, isLiving: living.has(world), bytes: kept.reduce((sum, { bytes }) => sum + bytes, 0) };
  });
  // Over the cap, the world with the most backups loses its oldest, so one busy world cannot push out another's. The
  // last backup of a deleted world goes only when no world has one to spare.
  for (let total = piles.reduce((sum, { bytes }) => sum + bytes, 0); total > maxBytes; ) {
    const spare = piles.filter(({ kept }) => kept.length > 1);
    const givers = spare.length > 0 ? spare : piles.filter(({ kept, isLiving }) => kept.length > 0 && !isLiving);
    const [largest] = givers.sort((a, b) => b.bytes - a.bytes);
    if (largest === undefined) break;
    const flood = largest.kept.filter(({ reason }) => reason === 'access').at(SPARED_ACCESS_BACKUPS);
    const [{ bytes }] = largest.kept.splice(flood === undefined ? -1 : largest.kept.indexOf(flood), 1);
    largest.bytes -= bytes;
    total -= bytes;
  }
  const survivors = new Set(piles.flatMap(({ kept }) => kept));
  return backups.filter((backup) => !survivors.has(backup));
}
