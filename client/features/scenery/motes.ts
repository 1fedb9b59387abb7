import type { Point } from '../../../shared/hex/plane.ts';
import { tileUnder } from '../../../shared/hex/tile.ts';
import { roll } from '../../../shared/worldgen/random.ts';
import { lookOfBand } from '../../engine/art/bands.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import { SPARK } from '../../engine/models/particle-models.ts';

/** The air is divided into squares of this size, with one mote in each. */
const SPACING = 110;
const CEILING = 90;

/** The specks in a band's air: dust, spores, drips or embers. Each follows from its square and the time alone. */
export function drawMotes({ view, focus, seconds, figures }: Frame, extent: Point): void {
  const { motes, glow } = lookOfBand(view.terrain.generator.bandAt(tileUnder(focus.x, focus.y)));
  const lifeSeconds = Math.min(7, CEILING / Math.abs(motes.rise));
  for (let row = Math.max(3, Math.floor((focus.y - extent.y) / SPACING)); row * SPACING < focus.y + extent.y; row++) {
    for (let column = Math.floor((focus.x - extent.x) / SPACING); column * SPACING < focus.x + extent.x; column++) {
      const time = seconds / lifeSeconds + roll(row, 80, column);
      const [life, age] = [Math.floor(time), time % 1];
      const x = (column + roll(row + life, 81, column)) * SPACING + motes.drift * lifeSeconds * (age - 0.5);
      const y = (row + roll(row + life, 82, column)) * SPACING;
      const height = CEILING / 2 + motes.rise * lifeSeconds * (age - 0.5);
      figures.place(SPARK, { x, y }, { height, tint: glow, scale: 1.4 * motes.size * Math.sin(Math.PI * age) });
    }
  }
}
