import type { EnemyKind } from '../../../shared/features/enemies/content.ts';
import { type Enemy, Stance } from '../../../shared/features/enemies/state.ts';
import { centreOf, distance } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { colourOf } from '../../engine/art/colour.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import { ripple } from '../../engine/drawing/ripples.ts';
import { FIRELIGHT } from '../../engine/models/model-kit.ts';
import { WALL_HEIGHT } from '../../engine/terrain/space.ts';
import { lookOf } from '../enemies/looks.ts';
import { ENEMY_SOUNDS } from '../enemies/sounds.ts';
import { BRAZIER, BRAZIER_FIRE, WARD } from './models.ts';
import { braziersOf, guardiansNear, isShadowed, phaseOf } from './rules.ts';

const COLD = 0x7fa8ff;

const phases = new WeakMap<Enemy, number>();

/** How the fight itself shows what a guardian is hurt by. */
const SIGNS: Record<EnemyKind['hurtBy'], (frame: Frame, enemy: Enemy) => void> = {
  anything() {},
  // The cut's guide outlines its ring, as it does a lode's.
  cuts() {},
  light: drawShroud,
  braziers: drawWards,
};

export function drawGuardians(frame: Frame): void {
  drawBraziers(frame);
  for (const enemy of guardiansNear(frame.view)) {
    const look = lookOf(frame.session, enemy);
    SIGNS[enemy.kind.hurtBy](frame, enemy);
    if (enemy.isBuried && enemy.stance === Stance.walk && frame.isOnScreen(look)) frame.effects.shake(2);
    if (phaseOf(enemy) > (phases.get(enemy) ?? Infinity)) {
      ripple(frame.session, look, { colour: colourOf(enemy.kind.colour), radius: 7 * TILE_SIZE, seconds: 0.8 });
      frame.effects.playAt(look, ENEMY_SOUNDS.guardianCame);
      frame.effects.shake(9);
    }
    phases.set(enemy, phaseOf(enemy));
  }
}

function drawShroud({ session, view, overlay, seconds }: Frame, enemy: Enemy): void {
  if (enemy.isBuried) return;
  const look = lookOf(session, enemy);
  const size = { radius: 36 * enemy.kind.size, height: 20 * enemy.kind.size };
  if (isShadowed(view, enemy))
    overlay.draw('ring', look, { ...size, colour: COLD, alpha: 0.3, yaw: seconds, fill: -0.8 });
  else overlay.draw('glow', look, { ...size, colour: FIRELIGHT, alpha: 0.2 });
}

/** Draws a shield plate on the guardian for each cold brazier, with a line to that brazier. */
function drawWards({ session, view, figures, overlay, seconds }: Frame, enemy: Enemy): void {
  if (enemy.isBuried) return;
  const look = lookOf(session, enemy);
  braziersOf(view, enemy).forEach(({ tile, isLit }, index, all) => {
    if (isLit) return;
    const yaw = seconds * 1.4 + (index * 2 * Math.PI) / all.length;
    const far = 22 * enemy.kind.size;
    const ward = { x: look.x + Math.cos(yaw) * far, y: look.y + Math.sin(yaw) * far };
    const from = centreOf(tile);
    const middle = { x: (from.x + ward.x) / 2, y: (from.y + ward.y) / 2 };
    const course = { yaw: Math.atan2(ward.y - from.y, ward.x - from.x), radius: distance(from, ward) / 2 };
    figures.place(WARD, ward, { yaw, height: 34, tint: COLD });
    overlay.draw('lane', middle, { ...course, colour: COLD, alpha: 0.8, breadth: 2, height: 30, fill: seconds % 1 });
  });
}

function drawBraziers({ view, figures, overlay, lights, isOnScreen }: Frame): void {
  for (const { tile, isLit } of [...view.stands.values()].flatMap(({ braziers }) => braziers)) {
    const at = centreOf(tile);
    if (!isOnScreen(at)) continue;
    const colour = isLit ? FIRELIGHT : COLD;
    const height = view.terrain.isOpen(tile) ? 0 : WALL_HEIGHT;
    figures.place(BRAZIER, at, { tint: isLit ? 0xff7a2a : 0x34487a, height });
    if (isLit) figures.place(BRAZIER_FIRE, at, { height });
    overlay.draw('glow', at, { colour, alpha: isLit ? 0.7 : 0.4, radius: 46, height: height + 30 });
    lights.push({ ...at, colour, radius: 2.5 * TILE_SIZE, strength: 0.7 });
  }
}
