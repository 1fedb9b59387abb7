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
  const { width, height } = wanted;
  let nearest: Box | undefined;
  let leastShift = maxShift;
  // Tries the nearest place for the box's corner within these limits, and if that is taken, each side of what takes it.
  const search = (left: number, right: number, top: number, bottom: number): void => {
    if (left > right || top > bottom) return;
    const x = Math.max(left, Math.min(right, wanted.x));
    const y = Math.max(top, Math.min(bottom, wanted.y));
    const box = { x, y, width, height };
    const shift = distance(box, wanted);
    if (shift >= leastShift) return;
    const other = taken.find((each) => overlaps(box, each));
    if (other === undefined) {
      nearest = box;
      leastShift = shift;
      return;
    }
    const before = other.x - width - GAP;
    const after = other.x + other.width + GAP;
    search(Math.max(left, before), Math.min(right, after), top, other.y - height - GAP);
    search(Math.max(left, before), Math.min(right, after), other.y + other.height + GAP, bottom);
    search(left, before, top, bottom);
    search(after, right, top, bottom);
  };
  search(bounds.x, bounds.x + bounds.width - width, bounds.y, bounds.y + bounds.height - height);
  return nearest;
}

/** Where the line from the middle of `bounds` to a point outside them crosses their edge. A point inside stays. */
export function pullInside(point: Point, bounds: Box): Point {
  const middle = { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 };
  const [dx, dy] = [point.x - middle.x, point.y - middle.y];
  const share = Math.min(1, bounds.width / 2 / Math.abs(dx), bounds.height / 2 / Math.abs(dy));
  return { x: middle.x + dx * share, y: middle.y + dy * share };
}
