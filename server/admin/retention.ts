import type { WorldBackup } from '../store/backups.ts';

const HOUR_MS = 3600 * 1000;
const DAY_MS = 24 * HOUR_MS;
/** Up to each age, one scheduled backup is kept for each span of time. */
const THINNING = [
  { ageMs: 3 * HOUR_MS, spanMs: 1 },
  { ageMs: 2 * DAY_MS, spanMs: 2 * HOUR_MS },
  { ageMs: 30 * DAY_MS, spanMs: DAY_MS },
  { ageMs: Infinity, spanMs: 30 * DAY_MS },
];
/** A backup that was asked for, or made before an upheaval or an owner's act, is not thinned until this age. */
const EVENT_LIFE_MS = 30 * DAY_MS;
/** A wrong clock makes every backup look old, so it must have run this long without a jump before it is believed. */
const STEADY_TO_THIN_MS = HOUR_MS;
const STEADY_TO_ERASE_MS = DAY_MS;

export interface ClockReading {
  nowMs: number;
  /** How long the clock has been seen to run without a jump. */
  steadyMs: number;
}

/** Those of one world's backups, newest first, that their age lets stay. */
function keptByAge(backups: WorldBackup[], isLiving: boolean, { nowMs, steadyMs }: ClockReading): WorldBackup[] {
  // A world that is gone without a deletion was lost with its database, and its backups are all that is left of it.
  const mayErase = !isLiving && backups[0].reason === 'deletion' && steadyMs >= STEADY_TO_ERASE_MS;
  const slots = new Set<string>();
  return backups.filter(({ id, atMs, reason }) => {
    // By its id, which a clock that was behind cannot have made older than the backup before it.
    if (mayErase && nowMs - id >= EVENT_LIFE_MS) return false;
    const ageMs = nowMs - atMs;
    if (steadyMs < STEADY_TO_THIN_MS || (reason !== 'scheduled' && ageMs < EVENT_LIFE_MS)) return true;
    const { spanMs } = THINNING.find((tier) => ageMs < tier.ageMs) ?? THINNING[0];
    const slot = `${spanMs} ${Math.floor(atMs / spanMs)}`;
    return !slots.has(slot) && slots.add(slot);
  });
}

/** Which of these backups, newest first, to delete. The newest of a world that still exists always stays. */
export function surplusBackups(
  backups: WorldBackup[],
  living: ReadonlySet<string>,
  clock: ClockReading,
  maxBytes: number,
): WorldBackup[] {
  const byWorld = new Map<string, WorldBackup[]>();
  for (const backup of backups) if (!byWorld.get(backup.world)?.push(backup)) byWorld.set(backup.world, [backup]);
  const piles = [...byWorld].map(([world, all]) => {
    const kept = keptByAge(all, living.has(world), clock);
    return { kept, isLiving: living.has(world), bytes: kept.reduce((sum, { bytes }) => sum + bytes, 0) };
  });
  // Over the cap, the world with the most gives up its oldest, so one busy world cannot push out another's. The last
  // backup of a world that is gone goes only when no world has one to spare.
  for (let total = piles.reduce((sum, { bytes }) => sum + bytes, 0); total > maxBytes; ) {
    const spare = piles.filter(({ kept }) => kept.length > 1);
    const givers = spare.length > 0 ? spare : piles.filter(({ kept, isLiving }) => kept.length > 0 && !isLiving);
    const [largest] = givers.sort((a, b) => b.bytes - a.bytes);
    const oldest = largest?.kept.pop();
    if (oldest === undefined) break;
    largest.bytes -= oldest.bytes;
    total -= oldest.bytes;
  }
  const survivors = new Set(piles.flatMap(({ kept }) => kept));
  return backups.filter((backup) => !survivors.has(backup));
}
