import { type Enemy, enemyPosition, Stance } from '../../../shared/features/enemies/state.ts';
import { type Warning, warningOf } from '../../../shared/features/enemies/warnings.ts';
import { isGuardian } from '../../../shared/features/lanterns/terms.ts';
import { distance, lerp, type Point } from '../../../shared/hex/plane.ts';
import type { Session } from '../../../shared/replica/session.ts';
import { colourOf } from '../../engine/art/colour.ts';
import { type Frame, turnToward } from '../../engine/drawing/frame.ts';
import { enemySound } from './sounds.ts';
import { showLanding } from './warnings.ts';

/** An enemy's drawn position and pose, which ease toward its real state. */
export interface Look extends Point {
  yaw: number;
  walked: number;
  /** From 0, under the ground, to 1. */
  risen: number;
  wasBuried: boolean;
  /** Stays true for the corpse, which outlasts the stand. */
  isGuardian: boolean;
  /** Where the enemy has lately tunnelled, the newest first. */
  trail: Point[];
  warning: Warning | undefined;
}

const RISING_SECONDS = 0.3;
const TRAIL = { length: 3, gap: 15 };

const looks = new WeakMap<Enemy, Look>();
const at = { x: 0, y: 0 };

export function lookOf(session: Session, enemy: Enemy): Look {
  const known = looks.get(enemy);
  if (known !== undefined) return known;
  const { x, y } = enemyPosition(enemy, session.renderTick, at);
  const look: Look = {
    x,
    y,
    yaw: (enemy.side * Math.PI) / 3,
    walked: enemy.id,
    risen: 0,
    wasBuried: enemy.isBuried,
    isGuardian: false,
    trail: [],
    warning: undefined,
  };
  looks.set(enemy, look);
  return look;
}

/** Advances an enemy's look by a frame, and plays the effects of its surfacing and its blows. */
export function advanceLook(frame: Frame, enemy: Enemy): Look {
  const { session, elapsed, effects } = frame;
  const { kind, isBuried, stance } = enemy;
  const look = lookOf(session, enemy);
  const ease = Math.min(1, elapsed * 25);
  enemyPosition(enemy, frame.tick, at);
  look.walked += distance(look, at) * ease;
  look.x = lerp(look.x, at.x, ease);
  look.y = lerp(look.y, at.y, ease);
  // A reeling enemy goes backward, and still faces whoever struck it.
  const side = stance === Stance.reel ? enemy.side + 3 : enemy.side;
  look.yaw = turnToward(look.yaw, (side * Math.PI) / 3, elapsed * 14);
  look.risen = Math.min(1, Math.max(0, look.risen + (isBuried ? -elapsed : elapsed) / RISING_SECONDS));
  if (isBuried && (look.trail.length === 0 || distance(look.trail[0], look) > TRAIL.gap))
    look.trail = [{ x: look.x, y: look.y }, ...look.trail.slice(0, TRAIL.length - 1)];

  if (look.wasBuried && !isBuried) {
    look.trail = [];
    effects.playAt(look, enemySound(kind, 'surfacing'));
    effects.burst(look, { count: Math.ceil(7 * kind.size), tint: 0x9a8878, size: 7, speed: 70 * kind.size });
    if (kind.size > 2) effects.shake(9);
  }
  look.wasBuried = isBuried;
  look.isGuardian ||= isGuardian(frame.view, enemy);
  if (look.warning !== undefined && stance === Stance.recover) showLanding(frame, look.warning, colourOf(kind.colour));
  look.warning = warningOf(enemy);
  return look;
}
