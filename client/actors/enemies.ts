import { BITE_TILES, type Enemy, enemyPosition, Stance } from '../../shared/features/enemies/state.ts';
import { shotPosition } from '../../shared/features/shots/state.ts';
import { distance, distanceToTile, lerp, type Point } from '../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../shared/hex/tile.ts';
import { colourOf } from '../art/colour.ts';
import { type Frame, turnToward } from './frame.ts';

const DANGER = 0xff4030;
const SPIT = 0xb6ff5c;

interface Look extends Point {
  yaw: number;
  walked: number;
  bornAt: number;
  hurtAt: number;
}

/** Draws enemies, the signs of their attacks, and what is in flight. */
export class EnemyFigures {
  private readonly looks = new WeakMap<Enemy, Look>();
  private readonly at: Point = { x: 0, y: 0 };

  hurt(enemy: Enemy, seconds: number): void {
    const look = this.looks.get(enemy);
    if (look !== undefined) look.hurtAt = seconds;
  }

  draw(frame: Frame): void {
    const { view, tick, seconds, elapsed, figures, overlay } = frame;
    for (const enemy of view.enemies.values()) {
      const at = enemyPosition(enemy, tick, this.at);
      const look = this.looks.get(enemy) ?? { ...at, yaw: 0, walked: enemy.id, bornAt: seconds, hurtAt: -9 };
      const ease = Math.min(1, elapsed * 25);
      this.looks.set(enemy, look);
      look.walked += distance(look, at) * ease;
      look.x = lerp(look.x, at.x, ease);
      look.y = lerp(look.y, at.y, ease);
      look.yaw = turnToward(look.yaw, (enemy.side * Math.PI) / 3, elapsed * 14);
      if (frame.isOnScreen(look)) this.drawEnemy(frame, enemy, look);
    }
    for (const shot of view.shots.values()) {
      const at = shotPosition(shot, tick, this.at);
      figures.place('spark', at, {
        height: 12,
        scale: shot.hostile ? 11 : 6,
        yaw: seconds * 20,
        tint: shot.hostile ? SPIT : 0xe8e0d0,
      });
      if (shot.hostile) overlay.draw('glow', at, { colour: SPIT, radius: 20, height: 12, alpha: 0.7 });
    }
  }

  private drawEnemy(frame: Frame, enemy: Enemy, look: Look): void {
    const { seconds, figures, ground, overlay, lights } = frame;
    const { kind, stance } = enemy;
    const share = Math.min(1, Math.max(0, (frame.tick - enemy.since) / (enemy.until - enemy.since)));
    const blow = stance === Stance.recover ? Math.max(0, 1 - share * 4) : 0;
    const windup = stance === Stance.windup ? share : 0;
    const hurt = Math.max(0, 1 - (seconds - look.hurtAt) * 6);
    const lunge = blow * 12 - windup * 4 - hurt * 5;
    const at = { x: look.x + Math.cos(look.yaw) * lunge, y: look.y + Math.sin(look.yaw) * lunge };
    const tint = colourOf(kind.colour);
    const scale = kind.size * 1.1 * Math.min(1, 0.2 + (seconds - look.bornAt) * 3) * (1 + 0.14 * windup + 0.15 * hurt);
    const stride = Math.sin(look.walked / (4 * kind.size));
    const act = stance === Stance.charge ? 1 : windup;
    figures.place(kind.behaviour, at, {
      yaw: look.yaw,
      scale,
      tint,
      stride,
      act,
      lean: blow * 0.3,
      flash: hurt,
      height: Math.abs(stride),
    });
    ground.draw('shadow', at, { colour: 0, alpha: 0.4, radius: 14 * scale });
    if (enemy.hp < kind.hp)
      overlay.draw('bar', look, {
        colour: DANGER,
        radius: 11 * kind.size,
        breadth: 2.6,
        height: 14 + 30 * kind.size,
        fill: enemy.hp / kind.hp,
      });
    if (kind.behaviour === 'guardian')
      lights.push({ x: look.x, y: look.y, radius: 6 * TILE_SIZE, colour: tint, strength: 0.9 });
    if (stance === Stance.windup) this.drawWarning(frame, enemy, look, share);
  }

  /** Where the attack will land, filling up as it comes. */
  private drawWarning({ ground, view }: Frame, { kind, side, to }: Enemy, look: Look, fill: number): void {
    const yaw = (side * Math.PI) / 3;
    const ahead = (units: number): Point => ({ x: look.x + Math.cos(yaw) * units, y: look.y + Math.sin(yaw) * units });
    const paint = { colour: DANGER, alpha: 0.45, fill };
    const reach = kind.rangeTiles * TILE_SIZE;
    const isBeside = [...view.crew.values()].some((mate) => distanceToTile(mate, to) <= BITE_TILES * TILE_SIZE);
    if (kind.behaviour === 'guardian') ground.draw('disc', look, { ...paint, radius: reach });
    else if (kind.behaviour === 'spitter') ground.draw('disc', look, { ...paint, colour: SPIT, radius: 22 });
    else if (kind.behaviour === 'charger' && !isBeside)
      ground.draw('lane', ahead(reach / 2 + 16), { ...paint, radius: reach / 2 + 16, breadth: 17, yaw });
    else ground.draw('disc', ahead(TILE_SIZE), { ...paint, radius: 22 });
  }
}
