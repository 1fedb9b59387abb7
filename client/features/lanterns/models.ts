import type { Family } from '../../../shared/features/charms/content.ts';
import type { Model, Part } from '../../engine/models/model.ts';
import { around, BRASS, IRON, WHITE } from '../../engine/models/model-kit.ts';

export const LANTERN: Model = [
  { solid: 'drum', colour: 0x6f6c74, at: [0, 2, 0], size: [30, 5, 30] },
  { solid: 'taper', colour: 0x86838a, at: [0, 11, 0], size: [14, 15, 14] },
  { solid: 'drum', colour: BRASS, at: [0, 20, 0], size: [21, 3, 21] },
  ...around(4, (x, z) => ({
    solid: 'box',
    colour: IRON,
    at: [(x + z) * 6.4, 32, (z - x) * 6.4],
    size: [1.8, 22, 1.8],
  })),
  { solid: 'orb', colour: WHITE, tinted: true, glows: true, at: [0, 30, 0], size: [14, 19, 14] },
  { solid: 'cone', colour: BRASS, at: [0, 47, 0], size: [20, 9, 20] },
  { solid: 'ring', colour: BRASS, at: [0, 55, 0], size: 9 },
];

const sign = (solid: Part['solid'], size: Part['size']): Part => ({
  solid,
  size,
  colour: WHITE,
  tinted: true,
  glows: true,
  at: [0, 0, 0],
});

/** Each family's sign, as it floats over a dark cavern. */
export const FAMILY_SIGNS: Record<Family, Model> = {
  cutter: [sign('spike', [24, 30, 6])],
  keeper: [sign('orb', 19)],
  mason: [sign('box', [17, 24, 3])],
  gloamer: [sign('gem', [9, 38, 6]), sign('gem', [28, 12, 6])],
};
