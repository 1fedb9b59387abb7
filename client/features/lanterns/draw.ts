import { familyOf } from '../../../shared/features/charms/draft.ts';
import { sceneOf } from '../../../shared/features/lanterns/terms.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { colourOf, dimmed } from '../../engine/art/colour.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import { glowColourOf, HEART_COLOUR } from './glow.ts';
import { FAMILY_SIGNS, LANTERN } from './models.ts';

const FLAME_COLOUR = 0xffd27a;

/** The sign of its family floats over a dark lantern, or over the rock that seals it. */
function drawDarkLantern({ view, figures, overlay, seconds }: Frame, index: number, scale: number): void {
  const { hubs, heart } = view.terrain.generator.level;
  const hub = hubs[index];
  const colour = colourOf(glowColourOf(view, index));
  const isOpen = view.terrain.isOpen(hub.tile);
  const height = (isOpen ? 100 : 44) + 3 * Math.sin(seconds * 1.4);
  if (isOpen) figures.place(LANTERN, hub, { scale, tint: dimmed(colour, 0.5) });
  if (index !== heart && sceneOf(view, index) === 'stand')
    figures.place(FAMILY_SIGNS[familyOf(view.terrain, index)], hub, { height, tint: colour, scale: 1.3 });
  overlay.draw('glow', hub, { colour, alpha: 0.25, radius: 50, height });
}

export function drawLanterns(frame: Frame): void {
  const { view, figures, overlay, ground, lights, seconds, isOnScreen } = frame;
  const { level } = view.terrain.generator;
  level.hubs.forEach((hub, index) => {
    if (!isOnScreen(hub, hub.r)) return;
    const isHeart = index === level.heart;
    const scale = isHeart ? 1.7 : 1.15;
    if (view.lanterns[index] < Lantern.kindling) {
      drawDarkLantern(frame, index, scale);
      return;
    }
    const progress = view.stands.get(index)?.progress ?? 0;
    const power =
      view.lanterns[index] === Lantern.lit
        ? 1
        : 0.2 + 0.7 * (view.stands.get(index)?.flame ?? 0) + 0.05 * Math.sin(seconds * 9);
    const colour = isHeart ? colourOf(HEART_COLOUR) : FLAME_COLOUR;
    figures.place(LANTERN, hub, { scale, tint: colour, flash: 0.05 });
    overlay.draw('glow', hub, {
      colour,
      alpha: 0.25 + 0.2 * power,
      radius: (34 + 50 * power) * scale,
      height: 30 * scale,
    });
    lights.push({ x: hub.x, y: hub.y, radius: (4 + 7 * power) * TILE_SIZE, colour, strength: 0.55 + 0.5 * power });
    if (view.stands.has(index)) ground.draw('ring', hub, { colour, radius: 44 * scale, fill: progress });
  });
}
