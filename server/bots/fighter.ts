import { isInSight } from '../../shared/features/digging/dig-rules.ts';
import { type Enemy, enemyPosition, Stance } from '../../shared/features/enemies/state.ts';
import type { GameView } from '../../shared/game/view.ts';
import { distanceToTile, headingOf, length, type Point } from '../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../shared/hex/tile.ts';
import { type Input, Use } from '../../shared/protocol/input.ts';

const at: Point = { x: 0, y: 0 };

export function nearestEnemy(view: GameView, withinTiles: number, mustSee = true): Enemy | undefined {
  let nearest: Enemy | undefined;
  let least = withinTiles * TILE_SIZE;
  for (const enemy of view.enemies.values()) {
    const gap = distanceToTile(view.me, enemy.to);
    if (gap >= least || (mustSee && !isInSight(view.terrain, view.me, enemyPosition(enemy, view.tick, at)))) continue;
    nearest = enemy;
    least = gap;
  }
  return nearest;
}

/** Faces an enemy and swings. True if it also has to be walked up to. It steps back only from the heaviest blows. */
export function strikeAt(view: GameView, input: Input, enemy: Enemy): boolean {
  enemyPosition(enemy, view.tick, at);
  const dx = at.x - view.me.x;
  const dy = at.y - view.me.y;
  const tiles = length(dx, dy) / TILE_SIZE;
  const { behaviour, rangeTiles } = enemy.kind;
  input.facing = headingOf(dx, dy);
  if (tiles < 2.6) input.use = Use.swing;
  if (enemy.stance !== Stance.windup || (behaviour !== 'guardian' && behaviour !== 'breaker')) return tiles > 1.6;
  if (tiles < rangeTiles + 0.8) input.move = headingOf(-dx, -dy);
  return false;
}
