import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import type { FixtureLook } from '../../engine/feature.ts';
import { SPRING } from './models.ts';

export const springLook: FixtureLook<'spring'> = {
  showsWithinTiles: 2,
  draw({ figures, lights }, at) {
    figures.place(SPRING, at);
    lights.push({ ...at, radius: 4 * TILE_SIZE, colour: 0x70d0ff, strength: 0.8 });
  },
  prompts: () => [],
  mapMark: { shape: { d: 'M12 2c9 11 8 19 0 19S3 13 12 2z' }, colour: '#70d0ff', label: 'Spring' },
};

export const gasLook: FixtureLook<'gas'> = {
  showsWithinTiles: 2,
  draw({ overlay, seconds }, at) {
    for (let puff = 0; puff < 5; puff++) {
      const angle = puff * 1.26 + seconds * 0.6;
      const spot = { x: at.x + Math.cos(angle) * 22, y: at.y + Math.sin(angle) * 22 };
      overlay.draw('shadow', spot, { colour: 0x8fd032, alpha: 0.25, radius: 30, height: 10 });
    }
  },
  prompts: () => [],
  mapMark: null,
};
