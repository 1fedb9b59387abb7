import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { FIRELIGHT } from '../../actors/model-kit.ts';
import type { FixtureLook } from '../../tables/fixtures.ts';
import type { ItemUseLook } from '../../tables/item-uses.ts';
import { TORCH } from './models.ts';

const LIGHT_TILES = 6.5;

export const torchLook: FixtureLook<'torch'> = {
  showsWithinTiles: LIGHT_TILES,
  draw({ figures, overlay, lights, seconds }, at) {
    const strength = 1.25 + 0.06 * Math.sin(seconds * 8 + at.x);
    figures.place(TORCH, at);
    overlay.draw('glow', at, { colour: FIRELIGHT, alpha: 0.5, radius: 26, height: 21 });
    lights.push({ ...at, radius: LIGHT_TILES * TILE_SIZE, colour: FIRELIGHT, strength });
  },
  prompts: () => [],
  mapMark: null,
};

export const torchItem: ItemUseLook<'torch'> = {
  icon: { d: 'M12 1c5 5 5 9 2 10l-1 12h-2l-1-12C6 9 9 6 12 1z' },
  describe: () => 'lights a tunnel',
  inHand: { does: 'place', preview: TORCH, inLines: false },
};
