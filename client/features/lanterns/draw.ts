import { familyOf } from '../../../shared/features/charms/draft.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import type { Frame } from '../../actors/frame.ts';
import { colourOf, dimmed } from '../../art/colour.ts';
import { FAMILY_LOOKS } from '../../art/families.ts';
import { FAMILY_SIGNS, LANTERN } from './models.ts';

const HEART_COLOUR = 0xff5f8f;
const FLAME_COLOUR = 0xffd27a;
/** How far beyond its rim a dark cavern glows through the rock. */
const GLOW_BEYOND = 7 * TILE_SIZE;

/** A dark cavern, sealed or not, glows in the colour of the charms that its lantern offers, under their sign. */
function drawFamilyGlow({ view, figures, overlay, lights, seconds }: Frame, index: number): number {
  const { hubs, heart } = view.terrain.generator.level;
  const { x, y, r, tile } = hubs[index];
  const family = familyOf(view.terrain, index);
  const colour = index === heart ? HEART_COLOUR : colourOf(FAMILY_LOOKS[family].colour);
  const breath = Math.sin(seconds * 1.4);
  const height = (view.terrain.isOpen(tile) ? 96 : 44) + 3 * breath;
  lights.push({ x, y, radius: r + GLOW_BEYOND, colour, strength: 0.85 + 0.1 * breath, passesRock: true });
  if (index !== heart) figures.place(FAMILY_SIGNS[family], hubs[index], { height, tint: colour });
  overlay.draw('glow', hubs[index], { colour, alpha: 0.5, radius: 44, height });
  return colour;
}

export function drawLanterns(frame: Frame): void {
  const { view, figures, overlay, ground, lights, seconds, isOnScreen } = frame;
  const { level } = view.terrain.generator;
  level.hubs.forEach((hub, index) => {
    if (!isOnScreen(hub, hub.r + GLOW_BEYOND)) return;
    const isHeart = index === level.heart;
    const scale = isHeart ? 1.7 : 1.15;
    if (view.lanterns[index] < Lantern.kindling) {
      const tint = dimmed(drawFamilyGlow(frame, index), 0.5);
      if (view.terrain.isOpen(hub.tile)) figures.place(LANTERN, hub, { scale, tint });
      return;
    }
    const progress = view.stands.get(index)?.progress ?? 0;
    const power = view.lanterns[index] === Lantern.lit ? 1 : 0.35 + 0.45 * progress + 0.05 * Math.sin(seconds * 9);
    const colour = isHeart ? HEART_COLOUR : FLAME_COLOUR;
    figures.place(LANTERN, hub, { scale, tint: colour, flash: 0.05 });
    overlay.draw('glow', hub, {
      colour,
      alpha: 0.25 + 0.55 * power,
      radius: (34 + 50 * power) * scale,
      height: 30 * scale,
    });
    lights.push({ x: hub.x, y: hub.y, radius: (4 + 7 * power) * TILE_SIZE, colour, strength: 0.55 + 0.5 * power });
    if (view.stands.has(index)) ground.draw('ring', hub, { colour, radius: 44 * scale, fill: progress });
  });
}
