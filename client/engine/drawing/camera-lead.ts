import { distance, lerp, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';

/** How far ahead the camera gets: in world units, and at most this share of the way to the screen's edge. */
const MAX_LEAD = 2.5 * TILE_SIZE;
const MAX_SHARE = 0.2;
/** Most of the lead is gained over a walk of this length. */
const EASING_DISTANCE = 5 * TILE_SIZE;
const JUMP_DISTANCE = 4 * TILE_SIZE;

/** Keeps the camera ahead of the player. It moves only when they do, so that a tile stays under a resting mouse. */
export class CameraLead {
  private lead: Point = { x: 0, y: 0 };
  private last?: Point;

  /** Where to look. `extent` is half of the ground in view. */
  follow(player: Point, extent: Point): Point {
    const last = this.last ?? player;
    const walked = distance(last, player);
    if (walked > JUMP_DISTANCE) this.lead = { x: 0, y: 0 };
    else if (walked > 0) {
      for (const axis of ['x', 'y'] as const) {
        const full = ((player[axis] - last[axis]) / walked) * Math.min(MAX_LEAD, MAX_SHARE * extent[axis]);
        this.lead[axis] = lerp(this.lead[axis], full, 1 - Math.exp(-walked / EASING_DISTANCE));
      }
    }
    this.last = { x: player.x, y: player.y };
    return { x: player.x + this.lead.x, y: player.y + this.lead.y };
  }
}
