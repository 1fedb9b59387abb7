import { starsOf } from '../../shared/features/lanterns/stars.ts';
import { TICKS_PER_SECOND } from '../../shared/game/time.ts';
import type { Turn } from '../step/turn.ts';
import { crewRecord } from '../world/views.ts';
import type { World } from '../world/world.ts';
import { hashOfWorld } from './history.ts';
import { Pacing, type PacingFigures } from './pacing.ts';

/** What a simulation and a replay both report. */
export interface GameFigures extends PacingFigures {
  stateHash: string;
  minutes: number;
  tilesDug: number;
  /** Those that paid ore. */
  cuts: number;
  downs: number;
  lanternsLit: number;
  falls: number;
  won: boolean;
  standsLost: number;
  /** For each stand that was won. */
  stars: number[];
  waves: number;
  upheavals: number;
  /** The minute at which the crew first had each pick and item, met each enemy, and lit each lantern. */
  firsts: Record<string, number>;
}

function minuteOf({ tick }: World): number {
  return Math.round(tick / TICKS_PER_SECOND / 6) / 10;
}

/** Follows a game turn by turn, for its `GameFigures`. */
export class GameTally {
  private readonly pacing = new Pacing();
  private readonly counts = { waves: 0, upheavals: 0, firsts: {} as Record<string, number> };

  /** Call after each turn, while its changes are still there. */
  watch(world: World, turn: Turn): void {
    if ('upheaval' in turn) {
      this.counts.upheavals += Number(turn.upheaval !== null);
      return;
    }
    this.pacing.watch(world, turn);
    this.counts.waves += world.changes.crewEvents.filter(({ type }) => type === 'waveWarning').length;
    if (world.tick % TICKS_PER_SECOND === 0) this.noteFirsts(world);
  }

  figures(world: World): GameFigures {
    const { tilesDug, cuts, lanternsLit, downs, falls } = crewRecord(world);
    return {
      stateHash: hashOfWorld(world),
      minutes: minuteOf(world),
      tilesDug,
      cuts,
      downs,
      lanternsLit,
      falls,
      won: world.status.wonAtTick > 0,
      standsLost: world.status.standRecords.reduce((sum, { losses }) => sum + losses, 0),
      stars: starsOf(world).map(({ stars }) => stars),
      ...this.pacing.figures(),
      ...this.counts,
    };
  }

  private noteFirsts(world: World): void {
    const { firsts } = this.counts;
    const minute = minuteOf(world);
    const { lanternsLit } = crewRecord(world);
    for (const item of world.ledger.mined.keys()) firsts[item] ??= minute;
    for (const { tool } of world.crew.values()) if (tool !== '') firsts[tool] ??= minute;
    for (const { kind } of world.enemies.values()) firsts[kind.id] ??= minute;
    if (lanternsLit > 0) firsts[`lantern ${lanternsLit}`] ??= minute;
  }
}
