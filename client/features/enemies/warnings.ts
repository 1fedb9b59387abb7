import { attackOf } from '../../../shared/features/enemies/attacks.ts';
import type { Enemy } from '../../../shared/features/enemies/state.ts';
import { type Warning, warningOf } from '../../../shared/features/enemies/warnings.ts';
import { centreOf, distance, HEADINGS, headingX, headingY, lerp, type Point } from '../../../shared/hex/plane.ts';
import { offsetsWithin, stepsBetween, TILE_SIZE } from '../../../shared/hex/tile.ts';
import { colourOf } from '../../engine/art/colour.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import { ripple } from '../../engine/drawing/ripples.ts';
import { WHITE } from '../../engine/models/model-kit.ts';
import { SPARK } from '../../engine/models/particle-models.ts';
import { CHEVRON, DOTS, JAWS } from './models/signs.ts';

export const DANGER_COLOUR = 0xff4438;
const HARMLESS_COLOUR = 0xffc060;
/** Pale, so that a warning shows by its brightness and its shape to eyes that see no red. */
const SIGN_COLOUR = 0xffe0d4;
/** A strike from further off than this is thrown, and seen in the air. */
const THROWN_STEPS = 3;

type Circle = Warning & { shape: 'circle' };
type Lanes = Warning & { shape: 'lanes' };

/** Draws where an attack will land. `fill` runs from 0 to 1 as it comes. What hurts has teeth or arrowheads. */
export function drawWarning(frame: Frame, enemy: Enemy, fill: number): void {
  const warning = warningOf(enemy);
  if (warning === undefined) return;
  const { effect, throughRock } = attackOf(enemy);
  if (warning.shape === 'lanes') drawLanes(frame, warning, fill);
  else if (warning.isHarmful) drawJaws(frame, warning, fill);
  else if (effect === 'raise') drawRisingRing(frame, enemy, fill);
  else drawCall(frame, warning, fill);
  if (effect === 'strike' && !throughRock && stepsBetween(enemy.to, enemy.aim) >= THROWN_STEPS)
    drawThrow(frame, enemy, fill);
}

function drawJaws({ ground, crew, isOnScreen }: Frame, { centre, radius }: Circle, fill: number): void {
  if (!isOnScreen(centre, radius)) return;
  ground.draw('spot', centre, { colour: DANGER_COLOUR, alpha: 0.55, radius: radius * fill });
  // The jaws show over whatever stands in them.
  crew.place(JAWS, centre, { scale: radius, height: 3, tint: DANGER_COLOUR });
}

function drawLanes({ ground, figures }: Frame, { from, headings, length, halfWidth }: Lanes, fill: number): void {
  for (const heading of headings) {
    const along = (far: number): Point => ({
      x: from.x + headingX(heading) * far,
      y: from.y + headingY(heading) * far,
    });
    const yaw = (heading * 2 * Math.PI) / HEADINGS;
    // A lane is round at its end, which the rectangle covers.
    const reach = length + halfWidth;
    const size = { radius: reach / 2, breadth: halfWidth * 1.1 };
    ground.draw('lane', along(reach / 2), { colour: DANGER_COLOUR, alpha: 0.45, fill, yaw, ...size });
    for (let far = 1.5 * TILE_SIZE; far <= length; far += 1.5 * TILE_SIZE) {
      const tint = far < fill * reach ? WHITE : SIGN_COLOUR;
      figures.place(CHEVRON, along(far), { scale: halfWidth * 0.6, height: 1.5, yaw, tint });
    }
  }
}

function drawRisingRing({ view, ground }: Frame, enemy: Enemy, fill: number): void {
  const steps = Math.max(1, Math.round(attackOf(enemy).radiusTiles));
  for (const offset of offsetsWithin(steps).slice(offsetsWithin(steps - 1).length)) {
    if (!view.terrain.isOpen(enemy.aim + offset)) continue;
    const at = centreOf(enemy.aim + offset);
    ground.draw('hex', at, { colour: HARMLESS_COLOUR, alpha: 0.8, radius: 18 });
    ground.draw('hex', at, { colour: HARMLESS_COLOUR, alpha: 0.8, radius: 18 * fill });
  }
}

function drawCall({ figures }: Frame, { centre, radius }: Circle, fill: number): void {
  figures.place(DOTS, centre, { scale: radius * (1 + fill), height: 20, yaw: fill * 2, tint: HARMLESS_COLOUR });
}

function drawThrow({ figures }: Frame, { to, aim, kind }: Enemy, fill: number): void {
  const [start, end] = [centreOf(to), centreOf(aim)];
  const at = { x: lerp(start.x, end.x, fill), y: lerp(start.y, end.y, fill) };
  const height = 30 * (1 - fill) + 360 * fill * (1 - fill);
  figures.place(SPARK, at, { height, scale: 15, yaw: fill * 12, tint: colourOf(kind.colour) });
}

/** Shows an attack landing on the ground that its warning marked. */
export function showLanding(
  { session, view, effects }: Pick<Frame, 'session' | 'view' | 'effects'>,
  warning: Warning,
  tint: number,
): void {
  if (warning.shape !== 'circle') return;
  const { centre, radius, isHarmful } = warning;
  const isSmall = radius < 1.3 * TILE_SIZE;
  if (isSmall && distance(centre, view.me) > 3 * TILE_SIZE) return;
  ripple(session, centre, { colour: isHarmful ? SIGN_COLOUR : HARMLESS_COLOUR, radius, seconds: 0.25 });
  if (isSmall) return;
  effects.burst(centre, { count: 10, tint, speed: radius * 2 });
  if (distance(centre, view.me) < 3 * radius) effects.shake(radius / 24);
}
