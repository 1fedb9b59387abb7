import { ticksIn } from '../../shared/game/time.ts';
import type { RecordingPart } from '../store/recordings.ts';

/** How much of one world's recording is kept. Each limit is well inside what a file may hold. */
const KEPT = { ticks: ticksIn(2 * 3600), parts: 500, bytes: 64 * 2 ** 20 };

/**
 * The parts to delete, given all of them, the newest first. Each world keeps its last two hours of play and the last part
 * in which a tick threw. Past the cap the oldest go, and those with such a tick last of all.
 */
export function surplusParts(parts: readonly RecordingPart[], maxBytes: number): RecordingPart[] {
  const worlds = new Map<string, typeof KEPT & { hasFault: boolean }>();
  const [faults, recent] = [[] as RecordingPart[], [] as RecordingPart[]];
  for (const part of parts) {
    const newer = worlds.get(part.world) ?? { ticks: 0, parts: 0, bytes: 0, hasFault: false };
    if (part.has_fault && !newer.hasFault) faults.push(part);
    else if (newer.ticks < KEPT.ticks && newer.parts < KEPT.parts && newer.bytes < KEPT.bytes) recent.push(part);
    worlds.set(part.world, {
      ticks: newer.ticks + part.ticks,
      parts: newer.parts + 1,
      bytes: newer.bytes + part.bytes,
      hasFault: newer.hasFault || part.has_fault === 1,
    });
  }
  const kept = new Set<RecordingPart>();
  let bytes = 0;
  for (const part of [...faults, ...recent.sort((a, b) => b.changed_at - a.changed_at)]) {
    bytes += part.bytes;
    if (bytes <= maxBytes) kept.add(part);
  }
  return parts.filter((part) => !kept.has(part));
}
