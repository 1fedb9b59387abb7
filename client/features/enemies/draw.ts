import { type Enemy, enemyPosition, Stance } from '../../../shared/features/enemies/state.ts';
import { distance, lerp, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { type Frame, turnToward } from '../../actors/frame.ts';
import { colourOf } from '../../art/colour.ts';
import { figureLook } from './figures.ts';
import { DANGER_COLOUR, drawWarning } from './warnings.ts';

/** Where an enemy is drawn, which eases after where it is. */
interface Look extends Point {
  yaw: number;
  walked: number;
  bornAt: number;
}

const looks = new WeakMap<Enemy, Look>();

export function drawEnemies(frame: Frame): void {
  const { view, tick, seconds, elapsed } = frame;
  const at = { x: 0, y: 0 };
  const ease = Math.min(1, elapsed * 25);
  for (const enemy of view.enemies.values()) {
    enemyPosition(enemy, tick, at);
    const look = looks.get(enemy) ?? { ...at, yaw: 0, walked: enemy.id, bornAt: seconds };
    looks.set(enemy, look);
    look.walked += distance(look, at) * ease;
    look.x = lerp(look.x, at.x, ease);
    look.y = lerp(look.y, at.y, ease);
    look.yaw = turnToward(look.yaw, (enemy.side * Math.PI) / 3, elapsed * 14);
    if (frame.isOnScreen(look)) drawEnemy(frame, enemy, look);
  }
}

function drawEnemy(frame: Frame, enemy: Enemy, look: Look): void {
  const { seconds, figures, ground, overlay, lights } = frame;
  const { kind, stance } = enemy;
  const { model, lightTiles } = figureLook(kind);
  const share = Math.min(1, Math.max(0, (frame.tick - enemy.since) / (enemy.until - enemy.since)));
  const blow = stance === Stance.recover ? Math.max(0, 1 - share * 4) : 0;
  const windup = stance === Stance.windup ? share : 0;
  const flash = frame.flashOf(enemy);
  const lunge = blow * 12 - windup * 4 - flash * 5;
  const at = { x: look.x + Math.cos(look.yaw) * lunge, y: look.y + Math.sin(look.yaw) * lunge };
  const tint = colourOf(kind.colour);
  const scale = kind.size * 1.1 * Math.min(1, 0.2 + (seconds - look.bornAt) * 3) * (1 + 0.14 * windup + 0.15 * flash);
  const stride = Math.sin(look.walked / (4 * kind.size));
  const act = stance === Stance.charge ? 1 : windup;
  figures.place(model, at, {
    yaw: look.yaw,
    scale,
    tint,
    stride,
    act,
    lean: blow * 0.3,
    flash,
    height: Math.abs(stride),
  });
  ground.draw('shadow', at, { colour: 0, alpha: 0.4, radius: 14 * scale });
  if (enemy.hp < kind.hp) {
    const size = { radius: 11 * kind.size, breadth: 2.6, height: 14 + 30 * kind.size };
    overlay.draw('bar', look, { ...size, colour: DANGER_COLOUR, fill: enemy.hp / kind.hp });
  }
  if (lightTiles > 0)
    lights.push({ x: look.x, y: look.y, radius: lightTiles * TILE_SIZE, colour: tint, strength: 0.9 });
  if (stance === Stance.windup) drawWarning(frame, enemy, look, share);
}
