import type { GameView } from '../../../shared/game/view.ts';
import { lerp, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { CAMP } from '../../../shared/worldgen/camp.ts';
import type { Context } from '../../engine/context.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import { sessionState } from '../../engine/session-state.ts';
import { settings } from '../../engine/settings.ts';
import { knotsOf, paintSection, SECTION_HEIGHT } from './finale-section.ts';

/** In seconds: the Heart flares in its cavern, the fire climbs a section of the world, and the camp's beacon burns. */
const FLARE = 2;
const CLIMB = 4.5;
const BEACON = 1.5;
export const FINALE_MS = 1000 * (FLARE + CLIMB + BEACON);
/** How fast the fire leaves the cavern, in world units a second. */
const BLAZE_SPEED = 9 * TILE_SIZE;
const SECTION_PIXELS = 600;

const finale = sessionState(() => ({ startMs: Infinity }));
const ageOf = ({ session }: Pick<Frame, 'session'>): number => (performance.now() - finale(session).startMs) / 1000;
const heartOf = ({ terrain }: GameView): Point => terrain.generator.level.hubs[terrain.generator.level.heart];

/** The y of the plane below which the cord is white-hot. */
export function blazeBelow(frame: Frame): number {
  const age = ageOf(frame);
  return age < 0 || age > FLARE + CLIMB ? 1e9 : heartOf(frame.view).y - age * BLAZE_SPEED;
}

export function drawFinale(frame: Frame): void {
  const age = ageOf(frame);
  if (age < 0 || age > FLARE + 1) return;
  const heart = heartOf(frame.view);
  frame.overlay.draw('glow', heart, { colour: 0xffe0f0, alpha: 0.3 * age, radius: 120 + 120 * age, height: 150 });
  frame.shake(2 * age);
}

/** Runs fire from the Heart up the whole wick to camp. Its canvas lies over the game's and under the HUD. */
export async function playFinale({ session }: Context): Promise<void> {
  const picture = document.querySelector('.play .viewport');
  if (settings.reducedMotion.peek() || document.hidden || picture === null) return;
  finale(session).startMs = performance.now();
  const map = await session.fetchMap();
  if (map === undefined) return;
  const knots = knotsOf(session.view, map);
  const heart = heartOf(session.view);
  const camera = { x: heart.x, y: heart.y };
  const canvas = Object.assign(document.createElement('canvas'), { className: 'finale', height: SECTION_PIXELS });
  // It is painted in main memory, which is many times quicker where there is no graphics card.
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  const paint = (): void => {
    const age = ageOf({ session }) - FLARE;
    if (age > CLIMB + BEACON || !picture.isConnected) {
      canvas.remove();
      return;
    }
    requestAnimationFrame(paint);
    if (age < 0) return;
    if (!canvas.isConnected) picture.after(canvas);
    canvas.width = Math.round((SECTION_PIXELS * innerWidth) / innerHeight);
    const share = Math.min(1, age / CLIMB);
    camera.y = lerp(heart.y, CAMP.y, share * share * (3 - 2 * share));
    camera.x = lerp(middleOf(knots, camera.y) ?? camera.x, CAMP.x, share ** 12);
    paintSection(pen, session.view, knots, camera, Math.max(0, age - CLIMB) / BEACON);
  };
  paint();
}

/** The x about which the wick lies at a depth. Nearer knots count for more, so that it changes smoothly. */
function middleOf(knots: Point[], y: number): number | undefined {
  let [sum, weights] = [0, 0];
  for (const knot of knots) {
    const weight = Math.max(0, SECTION_HEIGHT / 4 - Math.abs(knot.y - y));
    sum += weight * knot.x;
    weights += weight;
  }
  return weights > 0 ? sum / weights : undefined;
}
