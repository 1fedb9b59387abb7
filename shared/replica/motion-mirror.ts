import type { EnemyKind } from '../features/enemies/content.ts';
import { type Enemy, newEnemy, Stance, stanceTicks } from '../features/enemies/state.ts';
import { COURSE, EnemyTrack } from '../features/enemies/track.ts';
import { NO_TILE } from '../hex/tile.ts';
import { CREWMATE_KIND, type MotionReader, PARTS_LIMIT, Parts, PoseTrack } from '../protocol/socket/motion.ts';
import type { Cue } from './cues.ts';

type Mover = { id: number; track: PoseTrack; enemy: undefined } | { id: number; track: EnemyTrack; enemy: Enemy };

/** Keeps the crew's poses, and the enemies in view, as the server's motions give them. */
export class MotionMirror {
  readonly poses = new Map<number, PoseTrack>();
  readonly enemies = new Map<number, Enemy>();
  private readonly slots: Mover[] = [];

  constructor(
    private readonly kinds: readonly EnemyKind[],
    private readonly cue: (cue: Cue) => void,
  ) {}

  /** Reads all of a motion's records. */
  read(motion: MotionReader, tick: number): void {
    for (let slot = 0; !motion.isDone; slot++) {
      const head = motion.whole();
      const parts = head % PARTS_LIMIT;
      slot += (head - parts) / PARTS_LIMIT;
      if (parts === Parts.whole) this.slots[slot] = this.add(motion.whole(), motion.whole(), tick);
      const { id, track, enemy } = this.slots[slot];
      if (parts === Parts.gone) (enemy === undefined ? this.poses : this.enemies).delete(id);
      else {
        track.read(parts, motion, tick);
        if (enemy !== undefined) this.update(enemy, track, parts);
      }
    }
  }

  private add(kind: number, id: number, tick: number): Mover {
    if (kind !== CREWMATE_KIND)
      return { id, track: new EnemyTrack(), enemy: newEnemy(id, this.kinds[kind - 1], 0, NO_TILE, tick) };
    const track = new PoseTrack();
    this.poses.set(id, track);
    return { id, track, enemy: undefined };
  }

  private update(enemy: Enemy, track: EnemyTrack, parts: number): void {
    const { from, to, side, stance, attack, aim, since, hp, isBuried } = track;
    if (parts & COURSE) {
      Object.assign(enemy, { from, to, side, stance, attack, aim, since });
      enemy.until = since + stanceTicks(enemy);
      if (stance === Stance.windup) this.cue({ type: 'enemyWindup', enemy });
    }
    if (hp < enemy.hp) this.cue({ type: 'enemyHurt', enemy, damage: enemy.hp - hp });
    if (hp === 0) this.cue({ type: 'enemySlain', enemy });
    enemy.hp = hp;
    enemy.isBuried = isBuried;
    if (hp === 0) this.enemies.delete(enemy.id);
    else if (parts === Parts.whole) this.enemies.set(enemy.id, enemy);
  }
}
