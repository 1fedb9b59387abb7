import type { Point } from '../../../shared/hex/plane.ts';
import { tileUnder } from '../../../shared/hex/tile.ts';
import type { Shape } from '../../engine/art/shapes.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import type { PlaceableLook } from '../../engine/feature.ts';
import { FIRELIGHT } from '../../engine/models/model-kit.ts';
import { showsFlame } from './flames.ts';
import { COLD_TORCH, SNUFFED_TORCH, TORCH } from './models.ts';

export const TORCH_ICON: Shape = { d: 'M12 1c5 5 5 9 2 10l-1 12h-2l-1-12C6 9 9 6 12 1z' };
const COLD = 0xa8c8ff;

/** A snuffed torch leans and smokes, inside a pulsing ring that shows where to relight it. */
function drawSnuffed({ figures, overlay, seconds }: Frame, at: Point): void {
  figures.place(SNUFFED_TORCH, at, { lean: 0.4 });
  overlay.draw('ring', at, { colour: COLD, alpha: 0.9, radius: 20 + 2 * Math.sin(seconds * 5) });
  for (const puff of [0, 1, 2]) {
    const risen = (seconds * 0.6 + puff / 3) % 1;
    const drifted = { x: at.x + 8 + 5 * Math.sin(risen * 6 + puff), y: at.y };
    overlay.draw('shadow', drifted, {
      colour: 0xaab0c0,
      alpha: 0.55 * (1 - risen),
      radius: 4 + 7 * risen,
      height: 24 + 40 * risen,
    });
  }
}

export const torch: PlaceableLook<'torch'> = {
  showsWithinTiles: 2,
  draw(frame, at, { snuffed }) {
    const { session, figures, overlay, seconds } = frame;
    if (snuffed) drawSnuffed(frame, at);
    else if (!showsFlame(session, tileUnder(at.x, at.y))) figures.place(COLD_TORCH, at);
    else {
      figures.place(TORCH, at);
      overlay.draw('glow', at, {
        colour: FIRELIGHT,
        alpha: 0.5,
        radius: 26 + 2 * Math.sin(seconds * 8 + at.x),
        height: 26,
      });
    }
  },
  prompts: () => [],
  mapMark: null,
  icon: TORCH_ICON,
  describe: () => 'carries the flame six steps',
  inHand: { does: 'place', preview: TORCH, inLines: false },
};
