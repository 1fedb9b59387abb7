import { isRock } from '../../../shared/features/cutting/pieces.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import { sessionState } from '../../engine/session-state.ts';
import { WALL_HEIGHT } from '../../engine/terrain/space.ts';
import { HOT_COAL, RUBBLE } from './models.ts';

const EMBER = 0xffb347;
const FALL = { seconds: 0.45, height: 420 };

/** When each heap was first seen. */
const fellAt = sessionState(() => new Map<Tile, number>());

/** Boulders drop from the roof and pile round a burning coal. Each goes when its tile is dug. */
export function drawHeaps({ session, view, figures, overlay, lights, seconds, isOnScreen }: Frame): void {
  const heaps = [...view.stands.values()].flatMap((stand) => stand.heaps);
  const known = fellAt(session);
  for (const heap of known.keys()) if (!heaps.includes(heap)) known.delete(heap);
  for (const heap of heaps) {
    const at = centreOf(heap);
    const age = seconds - (known.get(heap) ?? seconds);
    known.set(heap, seconds - age);
    if (!isOnScreen(at) || !isRock(view.terrain, heap)) continue;
    const heightOf = (turn: number): number =>
      WALL_HEIGHT - 2 + FALL.height * Math.max(0, 1 - (age / (FALL.seconds + 0.04 * turn)) ** 2);
    NEIGHBOURS.forEach((step, side) => {
      const tile = heap + step;
      if (isRock(view.terrain, tile))
        figures.place(RUBBLE, centreOf(tile), {
          height: heightOf(side),
          yaw: tile,
          scale: 0.9 + 0.1 * (side % 3),
          tint: 0xa8a49c,
        });
    });
    figures.place(HOT_COAL, at, { height: heightOf(6), yaw: heap });
    overlay.draw('glow', at, {
      colour: EMBER,
      alpha: 0.5 + 0.15 * Math.sin(seconds * 3 + at.x),
      radius: 36,
      height: 44,
    });
    lights.push({ ...at, colour: EMBER, radius: 3 * TILE_SIZE, strength: 0.7 });
  }
}
