import { isInGlow } from '../../../shared/features/charms/auras.ts';
import { attacksOf } from '../../../shared/features/enemies/attacks.ts';
import type { EnemyKind } from '../../../shared/features/enemies/content.ts';
import type { Enemy } from '../../../shared/features/enemies/state.ts';
import type { Stand } from '../../../shared/features/lanterns/state.ts';
import { guardianOf, isGuardian } from '../../../shared/features/lanterns/terms.ts';
import { isLit } from '../../../shared/features/wick/light.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { distanceToTile } from '../../../shared/hex/plane.ts';

/** The guardians in the player's view, the nearest first. */
export function guardiansNear(view: GameView): Enemy[] {
  const { enemies, me } = view;
  return [...enemies.values()]
    .filter((enemy) => isGuardian(view, enemy))
    .sort((a, b) => distanceToTile(me, a.to) - distanceToTile(me, b.to));
}

/** Whether only light can hurt this enemy, and it is outside both the wick's light and any charm's. */
export function isShadowed(view: GameView, { kind, to }: Enemy): boolean {
  return kind.hurtBy === 'light' && !isLit(view, to) && !isInGlow(view, to);
}

export function braziersOf(view: GameView, { kind }: Enemy): Stand['braziers'] {
  return [...view.stands].find(([hub]) => guardianOf(view, hub) === kind)?.[1].braziers ?? [];
}

/** The shares of its health at which a guardian gains a new attack, the highest first. */
export function phaseMarks(kind: EnemyKind): number[] {
  const shares = attacksOf(kind).map(({ belowHealth }) => belowHealth);
  return [...new Set(shares)].filter((share) => share < 1).sort((a, b) => b - a);
}

/** The guardian's phase, counted from 1. */
export function phaseOf({ kind, hp }: Enemy): number {
  return 1 + phaseMarks(kind).filter((share) => hp <= share * kind.hp).length;
}

const IS_OPEN: Record<EnemyKind['hurtBy'], (view: GameView, enemy: Enemy) => boolean> = {
  anything: () => true,
  cuts: ({ terrain }, { to }) => terrain.loose.has(to),
  light: (view, enemy) => !isShadowed(view, enemy),
  braziers: (view, enemy) => braziersOf(view, enemy).every(({ isLit }) => isLit),
};

/** Whether a blow would hurt a guardian just now. */
export function isOpenToBlows(view: GameView, enemy: Enemy): boolean {
  return IS_OPEN[enemy.kind.hurtBy](view, enemy);
}
