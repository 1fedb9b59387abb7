import type { Point } from '../../../shared/hex/plane.ts';

/** What the player is asking for, whichever device they are on. Vectors are on the screen. */
export interface Intent {
  walk: Point;
  /** A stick's direction, or zero. */
  aim: Point;
  /** In CSS pixels, while the mouse is what aims. */
  pointer: Point | undefined;
  isUsing: boolean;
  isShooting: boolean;
}

export const isPushed = ({ x, y }: Point): boolean => x !== 0 || y !== 0;
