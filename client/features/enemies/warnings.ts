import type { Enemy } from '../../../shared/features/enemies/state.ts';
import { warningOf } from '../../../shared/features/enemies/warnings.ts';
import { HEADINGS, headingX, headingY, type Point } from '../../../shared/hex/plane.ts';
import type { Frame } from '../../actors/frame.ts';

export const DANGER_COLOUR = 0xff4030;
const HARMLESS_COLOUR = 0xffc060;

/** Draws where an attack will land. `fill` runs from 0 to 1 as it comes. */
export function drawWarning({ ground }: Frame, enemy: Enemy, _at: Point, fill: number): void {
  const warning = warningOf(enemy);
  if (warning === undefined) return;
  const paint = { colour: warning.isHarmful ? DANGER_COLOUR : HARMLESS_COLOUR, alpha: 0.45, fill };
  if (warning.shape === 'circle') {
    ground.draw('disc', warning.centre, { ...paint, radius: warning.radius });
    return;
  }
  const { from, headings, length, halfWidth } = warning;
  for (const heading of headings) {
    const middle = { x: from.x + (headingX(heading) * length) / 2, y: from.y + (headingY(heading) * length) / 2 };
    ground.draw('lane', middle, {
      ...paint,
      radius: length / 2,
      breadth: halfWidth,
      yaw: (heading * 2 * Math.PI) / HEADINGS,
    });
  }
}
