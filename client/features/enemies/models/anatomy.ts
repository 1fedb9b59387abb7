// The colours and body parts that enemies' models share.

import { type Part, pair, type Triple } from '../../../engine/models/model.ts';
import { DARK } from '../../../engine/models/model-kit.ts';
import { glowing, hinged, limb, lump, own, plain } from '../../../engine/models/sculpting.ts';

export const BONE = plain(0xf0e4c8);
export const SOOT = plain(0x241c26);
export const EMBER = glowing(plain(0xff9a30));
/** A glowing part in the figure's tint. */
export const SHINE = glowing(own());

export function eyes(at: Triple, size: number, colour = 0xffe45c): Part[] {
  return pair({ ...lump('gem', glowing(plain(colour)), at, size * 1.2), isEye: true });
}

/** A pair of legs at each `x`, from the hip's height and side out to the feet's. They step in turn. */
export function legs(
  xs: number[],
  hip: [y: number, z: number],
  footZ: number,
  width: number,
  solid: Part['solid'] = 'box',
): Part[] {
  return xs.flatMap((x, index) => {
    const leg = limb(solid, { ...own(DARK), outlined: false }, [x, ...hip], [x, 0, footZ], width);
    return pair({ ...leg, hinge: { x, y: hip[0], stride: index % 2 ? 0.6 : -0.6 } });
  });
}

/** Mirrors parts into wings that flap about the spine at this height, and rise for a blow. */
export function wings(y: number, beat: number, ...parts: Part[]): Part[] {
  return hinged({ x: 0, y, stride: beat, act: 0.7 }, ...parts).flatMap((part) => pair({ ...part, flaps: true }));
}
