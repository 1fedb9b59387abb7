import { attackOf } from '../../shared/features/enemies/attacks.ts';
import { type ServerEnemy, Stance } from '../../shared/features/enemies/state.ts';
import type { Tile } from '../../shared/hex/tile.ts';
import type { World } from '../world/world.ts';

export interface Hazards {
  /** Tiles of tunnel that grew shut. */
  regrown: number;
  /** Tiles that an enemy turned to rock. */
  raised: number;
  /** Tiles of gas seams that burst. */
  bursts: number;
  guardians: number;
  snuffed: number;
}

/** Counts what could strand or bury someone, so that a run with no violation shows that it met those things. */
export class HazardCount {
  readonly counts: Hazards = { regrown: 0, raised: 0, bursts: 0, guardians: 0, snuffed: 0 };
  private dueToBurst: Tile[] = [];

  /** Call after each step, before its changes are cleared. */
  note({ tick, terrain, changes, enemies, fuses, refilled }: World): void {
    const { counts } = this;
    const changed = new Set(changes.tiles);
    const closed = [...changed].filter(
      (tile) => refilled.has(tile) && !terrain.isOpen(tile) && terrain.crackStageAt(tile) === 0,
    );
    const hasRaised = (enemy: ServerEnemy): boolean =>
      enemy.since === tick && enemy.stance === Stance.recover && attackOf(enemy).effect === 'raise';
    if (closed.length > 0) counts[[...enemies.values()].some(hasRaised) ? 'raised' : 'regrown'] += closed.length;
    counts.bursts += this.dueToBurst.filter((tile) => changed.has(tile) && terrain.isOpen(tile)).length;
    this.dueToBurst = [...fuses.values()].filter(({ dueTick }) => dueTick === tick + 1).map(({ tile }) => tile);
    counts.guardians += changes.crewEvents.filter(({ type }) => type === 'guardianCame').length;
    counts.snuffed += changes.crewEvents.filter(({ type }) => type === 'torchSnuffed').length;
  }
}
