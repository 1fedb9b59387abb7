import type { Chunk } from '../../hex/chunk.ts';
import { NO_TILE } from '../../hex/tile.ts';
import type { ChunkState } from '../../protocol/socket/state.ts';
import type { Cue } from '../../replica/cues.ts';
import type { EnemyKind } from './content.ts';
import { unpackAim, unpackBody, unpackCourse } from './packing.ts';
import { type Enemy, newEnemy, Stance, stanceTicks } from './state.ts';

/** Keeps a replica's enemies equal to those in the chunks that it has in view. */
export class EnemyMirror {
  readonly enemies = new Map<number, Enemy>();
  private readonly courses = new WeakMap<Enemy, number>();

  constructor(
    private readonly kinds: readonly EnemyKind[],
    private readonly cue: (cue: Cue) => void,
  ) {}

  read(chunks: ReadonlyMap<Chunk, ChunkState>, tick: number): void {
    const seen = new Set<number>();
    for (const [chunk, state] of chunks) {
      state.courses.forEach((course, key) => {
        if (this.readEnemy(key, chunk, state, course, tick)) seen.add(Number(key));
      });
    }
    for (const id of this.enemies.keys()) if (!seen.has(id)) this.enemies.delete(id);
  }

  /**
   * Returns false if the enemy is dead. A slain enemy stays in the state for one patch, to tell it from one that left
   * view.
   */
  private readEnemy(key: string, chunk: Chunk, { bodies, aims }: ChunkState, course: number, tick: number): boolean {
    const { kindIndex, hp, isBuried } = unpackBody(bodies.get(key) ?? 0);
    const id = Number(key);
    const known = this.enemies.get(id);
    const kind = this.kinds[kindIndex];
    const enemy = known ?? newEnemy(id, kind, hp, NO_TILE, tick);
    const isNewCourse = this.courses.get(enemy) !== chunk * 0x10000 + course;
    if (isNewCourse) {
      this.courses.set(enemy, chunk * 0x10000 + course);
      Object.assign(enemy, unpackCourse(chunk, course), { since: tick });
    }
    if (enemy.stance === Stance.windup) Object.assign(enemy, unpackAim(enemy.from, aims.get(key) ?? 0, tick));
    if (isNewCourse) Object.assign(enemy, { until: enemy.since + stanceTicks(enemy) });
    if (isNewCourse && enemy.stance === Stance.windup) this.cue({ type: 'enemyWindup', enemy });
    if (hp < enemy.hp) this.cue({ type: 'enemyHurt', enemy, damage: enemy.hp - hp });
    if (hp === 0 && known !== undefined) this.cue({ type: 'enemySlain', enemy });
    enemy.hp = hp;
    enemy.isBuried = isBuried;
    this.enemies.set(id, enemy);
    return hp > 0;
  }
}
