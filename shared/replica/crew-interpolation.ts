import type { Crewmate } from '../game/player.ts';
import { distance, lerp, type Point } from '../hex/plane.ts';
import { TILE_SIZE } from '../hex/tile.ts';

/** Crewmates are drawn this far in the past, so that there is nearly always a later position to move toward. */
const DELAY_TICKS = 3.5;
/** A walker's inputs come in pairs and updates at every second tick, so a longer gap than this was a rest. */
const REST_TICKS = 4;
const KEPT_SAMPLES = 8;
const JUMP_DISTANCE = 4 * TILE_SIZE;

/** Keeps each crewmate's last few positions, and interpolates between them for drawing. */
export class CrewInterpolation {
  private readonly samples = new Map<number, (Point & { tick: number })[]>();

  record(crew: ReadonlyMap<number, Crewmate>, tick: number): void {
    for (const id of this.samples.keys()) if (!crew.has(id)) this.samples.delete(id);
    for (const mate of crew.values()) {
      const samples = this.samples.get(mate.id) ?? [];
      const last = samples.at(-1);
      if (last?.x === mate.x && last.y === mate.y) continue;
      if (last !== undefined && distance(last, mate) > JUMP_DISTANCE) samples.length = 0;
      // The crewmate stood still until a moment ago.
      else if (last !== undefined && tick - last.tick > REST_TICKS) samples.push({ ...last, tick: tick - 2 });
      samples.push({ x: mate.x, y: mate.y, tick });
      this.samples.set(mate.id, samples.slice(-KEPT_SAMPLES));
    }
  }

  position(player: number, tick: number, out: Point): Point {
    const samples = this.samples.get(player);
    if (samples === undefined) return out;
    const shown = tick - DELAY_TICKS;
    let next = 0;
    while (next < samples.length - 1 && samples[next].tick <= shown) next++;
    const from = samples[Math.max(0, next - 1)];
    const to = samples[next];
    const share = from.tick === to.tick ? 1 : Math.min(1, Math.max(0, (shown - from.tick) / (to.tick - from.tick)));
    out.x = lerp(from.x, to.x, share);
    out.y = lerp(from.y, to.y, share);
    return out;
  }
}
