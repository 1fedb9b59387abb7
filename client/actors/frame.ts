import type { GameView } from '../../shared/game/view.ts';
import type { Point } from '../../shared/hex/plane.ts';
import type { LightSource } from '../terrain/light-field.ts';
import type { Decals } from './decals.ts';
import type { Figures } from './figures.ts';

/** What each part of the picture is given to draw itself with, once a frame. */
export interface Frame {
  view: GameView;
  seconds: number;
  /** Since the last frame. */
  elapsed: number;
  /** The server tick to show, with its fraction. */
  tick: number;
  focus: Point;
  isOnScreen(at: Point, margin?: number): boolean;
  figures: Figures;
  ground: Decals;
  overlay: Decals;
  lights: LightSource[];
}

/** Turns an angle toward another the short way round. */
export function turnToward(from: number, to: number, share: number): number {
  return from + Math.atan2(Math.sin(to - from), Math.cos(to - from)) * Math.min(1, share);
}
