import type { Crewmate } from '../../../shared/game/player.ts';
import type { GameView } from '../../../shared/game/view.ts';
import type { Point } from '../../../shared/hex/plane.ts';
import type { Session } from '../../../shared/replica/session.ts';
import type { Aim } from '../input/controller.ts';
import type { LightSource } from '../terrain/light-field.ts';
import type { Effects } from './effects.ts';
import type { Layers } from './layers.ts';

/** What each part of the picture is given to draw itself with, once a frame. */
export interface Frame extends Layers {
  session: Session;
  view: GameView;
  seconds: number;
  /** Seconds since the last frame. */
  elapsed: number;
  /** The server tick to show, with its fraction. */
  tick: number;
  focus: Point;
  isOnScreen(at: Point, margin?: number): boolean;
  /** A slow machine faces a horde, so small enemies go without outlines, shadows and health bars. */
  isSparing: boolean;
  /** The players who are on the screen, each with where they are drawn. */
  diggers: { mate: Crewmate; at: Point }[];
  /** From 1 down to 0: how lately a crewmate or an enemy was hit. */
  flashOf(subject: object): number;
  /** Shakes the screen by at least this many world units. */
  shake(units: number): void;
  effects: Effects;
  aim: Aim;
  lights: LightSource[];
}

/** Turns an angle toward another the short way round. */
export function turnToward(from: number, to: number, share: number): number {
  const turns = (to - from) / (2 * Math.PI);
  return from + (turns - Math.round(turns)) * 2 * Math.PI * Math.min(1, share);
}
