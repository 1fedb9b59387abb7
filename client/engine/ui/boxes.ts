import { distance, type Point } from '../../../shared/hex/plane.ts';

/** A rectangle on the screen, in CSS pixels, from its top left corner. */
export interface Box extends Point {
  width: number;
  height: number;
}

const GAP = 2;

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** The box nearest to `wanted` that is within `bounds` and overlaps nothing taken, if one is less than `maxShift` away. */
export function nearestFreeBox(wanted: Box, taken: readonly Box[], bounds: Box, maxShift = Infinity): Box | undefined {
  const reach = {
    x: wanted.x - maxShift - GAP,
    y: wanted.y - maxShift - GAP,
    width: wanted.width + 2 * (maxShift + GAP),
    height: wanted.height + 2 * (maxShift + GAP),
  };
  const near = maxShift === Infinity ? taken : taken.filter((box) => overlaps(box, reach));
  // Along each axis, the nearest free place is where it is wanted, or against an edge of the bounds or of another box.
  const stops = (axis: 'x' | 'y', size: 'width' | 'height'): number[] => {
    const [first, last] = [bounds[axis], bounds[axis] + bounds[size] - wanted[size]];
    const beside = near.flatMap((box) => [box[axis] - wanted[size] - GAP, box[axis] + box[size] + GAP]);
    return [wanted[axis], first, last, ...beside]
      .filter((stop) => stop >= first && stop <= last && Math.abs(stop - wanted[axis]) < maxShift)
      .sort((a, b) => Math.abs(a - wanted[axis]) - Math.abs(b - wanted[axis]));
  };
  const rows = stops('y', 'height');
  let nearest: Box | undefined;
  let leastShift = maxShift;
  for (const x of stops('x', 'width')) {
    for (const y of rows) {
      const box = { x, y, width: wanted.width, height: wanted.height };
      const shift = distance(box, wanted);
      if (shift >= leastShift) break;
      if (!near.some((other) => overlaps(box, other))) [nearest, leastShift] = [box, shift];
    }
  }
  return nearest;
}

/** Where the line from the middle of `bounds` to a point outside them crosses their edge. A point inside stays. */
export function pullInside(point: Point, bounds: Box): Point {
  const middle = { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 };
  const [dx, dy] = [point.x - middle.x, point.y - middle.y];
  const share = Math.min(1, bounds.width / 2 / Math.abs(dx), bounds.height / 2 / Math.abs(dy));
  return { x: middle.x + dx * share, y: middle.y + dy * share };
}
