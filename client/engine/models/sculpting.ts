import type { Part, Triple } from './model.ts';
import { WHITE } from './model-kit.ts';

/* Short ways to write the many parts of a creature. */

export type Paint = Pick<Part, 'colour' | 'tinted' | 'glows' | 'outlined'>;
type Solid = Part['solid'];

export const plain = (colour: number): Paint => ({ colour });
/** The figure's own colour, darkened by a grey. */
export const own = (grey = WHITE): Paint => ({ colour: grey, tinted: true });
export const glowing = (paint: Paint): Paint => ({ ...paint, glows: true });

export function lump(solid: Solid, paint: Paint, at: Triple, size: Part['size'], turn?: Triple): Part {
  return { solid, ...paint, at, size, turn };
}

/** A solid that runs from one point to another, where a spike or a cone has its tip. */
export function limb(solid: Solid, paint: Paint, from: Triple, to: Triple, width: number, thickness = width): Part {
  const [x, y, z] = to.map((end, axis) => end - from[axis]);
  const length = Math.hypot(x, y, z);
  const middle: Triple = [from[0] + x / 2, from[1] + y / 2, from[2] + z / 2];
  return lump(solid, paint, middle, [thickness, length, width], [0, Math.atan2(-z, x), -Math.acos(y / length)]);
}

/** A limb that bends through these points, and changes from one width to the other on the way. */
export function bentLimb(paint: Paint, points: Triple[], firstWidth: number, lastWidth = firstWidth): Part[] {
  return points.slice(1).map((to, index, all) => {
    const isTip = lastWidth === 0 && index === all.length - 1;
    const width = firstWidth + ((lastWidth - firstWidth) * index) / all.length;
    return limb(isTip ? 'spike' : 'box', paint, points[index], to, width);
  });
}

export function hinged(hinge: Part['hinge'], ...parts: Part[]): Part[] {
  return parts.map((part) => ({ ...part, hinge }));
}
