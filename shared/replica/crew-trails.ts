import type { Crewmate } from '../game/things.ts';
import { distance, lerp, type Point } from '../hex/plane.ts';
import { TILE_SIZE } from '../hex/tile.ts';

/** Crewmates are drawn this far in the past, so that there is nearly always a later position to move toward. */
const DELAY_TICKS = 2.5;
const KEPT_SAMPLES = 8;
const JUMP_DISTANCE = 4 * TILE_SIZE;

/** Each crewmate's last few positions, to draw them between. */
export class CrewTrails {
  private readonly trails = new Map<number, (Point & { tick: number })[]>();

  record(crew: ReadonlyMap<number, Crewmate>, tick: number): void {
    for (const id of this.trails.keys()) if (!crew.has(id)) this.trails.delete(id);
    for (const mate of crew.values()) {
      const trail = this.trails.get(mate.id) ?? [];
      const last = trail.at(-1);
      if (last?.x === mate.x && last.y === mate.y) continue;
      if (last !== undefined && distance(last, mate) > JUMP_DISTANCE) trail.length = 0;
      // They stood still until a moment ago.
      else if (last !== undefined && tick - last.tick > DELAY_TICKS) trail.push({ ...last, tick: tick - 1 });
      trail.push({ x: mate.x, y: mate.y, tick });
      this.trails.set(mate.id, trail.slice(-KEPT_SAMPLES));
    }
  }

  position(player: number, tick: number, out: Point): Point {
    const trail = this.trails.get(player);
    if (trail === undefined) return out;
    const shown = tick - DELAY_TICKS;
    let next = 0;
    while (next < trail.length - 1 && trail[next].tick <= shown) next++;
    const from = trail[Math.max(0, next - 1)];
    const to = trail[next];
    const share = from.tick === to.tick ? 1 : Math.min(1, Math.max(0, (shown - from.tick) / (to.tick - from.tick)));
    out.x = lerp(from.x, to.x, share);
    out.y = lerp(from.y, to.y, share);
    return out;
  }
}
