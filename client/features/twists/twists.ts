// Draws the twists, which are the special rules of a band's rock: here, the fuses and bursts of gas seams.

import type { Fuse } from '../../../shared/features/twists/state.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import type { Feature } from '../../engine/feature.ts';
import { FIRELIGHT } from '../../engine/models/model-kit.ts';
import { SPARK } from '../../engine/models/particle-models.ts';
import { WALL_HEIGHT } from '../../engine/terrain/space.ts';

const WARNING = 0xff5a3c;
const GAS = 0xc8ff5a;
const BURST_TICKS = 9;

/** The fuses that each view was last seen to have. One stays after it has gone from the view, while its burst shows. */
const seenFuses = new WeakMap<GameView, Map<Tile, Fuse>>();

/** A disc as wide as the burst, which fills as the fuse burns. */
function drawWarning({ view, tick, seconds, overlay, figures }: Frame, at: Point, { dueTick, id }: Fuse): void {
  const { seamBurstTiles, seamFuseSeconds } = view.catalog.balance.twists;
  const fill = Math.max(0, 1 - (dueTick - tick) / ticksIn(seamFuseSeconds));
  overlay.draw('disc', at, { colour: WARNING, alpha: 0.3, radius: seamBurstTiles * TILE_SIZE, fill });
  overlay.draw('glow', at, { colour: GAS, alpha: 0.3 + 0.6 * fill, radius: 26, height: WALL_HEIGHT });
  const age = (seconds * 3 + id * 0.37) % 1;
  figures.place(SPARK, at, { height: WALL_HEIGHT + age * 26, scale: 8 * (1 - age), tint: GAS, yaw: age * 5 });
}

/** `age` runs from 0 to 1. */
function drawBurst({ view, overlay, figures, lights, shake }: Frame, at: Point, age: number): void {
  const radius = view.catalog.balance.twists.seamBurstTiles * TILE_SIZE;
  overlay.draw('glow', at, { colour: 0xffc050, alpha: 1 - age, radius: radius * (1.2 + age), height: 12 });
  overlay.draw('ring', at, { colour: 0xfff3d0, alpha: 1 - age, radius: radius * Math.sqrt(age) });
  lights.push({ ...at, radius: 3 * radius, colour: FIRELIGHT, strength: 1.4 * (1 - age) });
  for (let spark = 0; spark < 6; spark++) {
    const angle = spark * 1.05 + at.x;
    const spot = { x: at.x + Math.cos(angle) * radius * age, y: at.y + Math.sin(angle) * radius * age };
    figures.place(SPARK, spot, { height: 10 + 30 * age, scale: 16 * (1 - age), tint: spark % 2 ? GAS : 0xff8a30 });
  }
  shake(4 * (1 - age));
}

export const twists: Feature = {
  draw(frame) {
    const { view, tick } = frame;
    const fuses = seenFuses.get(view) ?? new Map<Tile, Fuse>();
    seenFuses.set(view, fuses);
    for (const fuse of view.fuses.values()) fuses.set(fuse.tile, fuse);
    for (const [tile, fuse] of fuses) {
      const at = centreOf(tile);
      const age = Math.max(0, view.tick - fuse.dueTick + (tick % 1)) / BURST_TICKS;
      const isBurning = view.fuses.has(fuse.id);
      if (!isBurning && (age >= 1 || !view.terrain.isOpen(tile))) fuses.delete(tile);
      else if (frame.isOnScreen(at) && isBurning) drawWarning(frame, at, fuse);
      else if (frame.isOnScreen(at)) drawBurst(frame, at, age);
    }
  },
};
