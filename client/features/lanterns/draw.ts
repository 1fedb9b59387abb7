import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import type { Frame } from '../../actors/frame.ts';
import { LANTERN } from './models.ts';

export function drawLanterns({ view, figures, overlay, ground, lights, seconds, isOnScreen }: Frame): void {
  const { level } = view.terrain.generator;
  level.hubs.forEach((hub, index) => {
    if (!isOnScreen(hub, hub.r) || !view.terrain.isOpen(hub.tile)) return;
    const isHeart = index === level.heart;
    const progress = view.stands.get(index)?.progress ?? 0;
    const isDark = view.lanterns[index] < Lantern.kindling;
    const power =
      view.lanterns[index] === Lantern.lit ? 1 : isDark ? 0.16 : 0.35 + 0.45 * progress + 0.05 * Math.sin(seconds * 9);
    const colour = isDark ? 0x5f86d8 : isHeart ? 0xff5f8f : 0xffd27a;
    const scale = isHeart ? 1.7 : 1.15;
    figures.place(LANTERN, hub, { scale, tint: isDark ? 0x34487a : colour, flash: isDark ? 0 : 0.05 });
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
