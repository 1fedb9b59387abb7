import type { Content } from '../../shared/content/schema.ts';
import { peopleIn } from '../../shared/features/companions/state.ts';
import type { WorldOptions } from '../../shared/game/status.ts';
import { TICKS_PER_SECOND } from '../../shared/game/time.ts';
import { hash } from '../../shared/worldgen/random.ts';
import type { Behaviour } from '../bots/behaviour.ts';
import { playsWith } from '../bots/brain.ts';
import { HABITS, type Habits, type Style } from '../bots/habits.ts';
import { messageOf } from '../plain-error.ts';
import type { RecordingSink } from '../recording/recorder.ts';
import type { Turn } from '../step/turn.ts';
import { viewOf } from '../world/views.ts';
import type { World } from '../world/world.ts';
import { type GameFigures, GameTally } from './figures.ts';
import { HazardCount, type Hazards } from './hazards.ts';
import type { Outages } from './outages.ts';
import { Progress, type Stall } from './progress.ts';
import type { Rewinds } from './rewinds.ts';
import { Run } from './run.ts';

const PROGRESS_TICKS = 5 * TICKS_PER_SECOND;

export interface SimulationOptions {
  seed: number;
  ticks: number;
  players: number;
  /** They come on top of the players. */
  companions?: number;
  faults: boolean;
  difficulty?: WorldOptions['difficulty'];
  style?: Style;
  /** Each bot's round trip, in milliseconds. */
  latency?: number;
  /** The bots' median reaction, in milliseconds. */
  reaction?: number;
  /** Changes to the style, to learn what one habit is worth. */
  habits?: Partial<Habits>;
  recordTo?: RecordingSink;
  /** For tests of the checks themselves: called after each step. */
  tamper?(world: World): void;
}

export interface SimulationReport extends GameFigures {
  violations: number;
  /** What the violations were. The run ends at the first tick that has any. */
  problems: string[];
  ticks: number;
  /** Why the run ended early, if the bots stopped making progress. */
  stall: Stall | null;
  reloads: number;
  /** The hazards that the crew met. They are counted only with faults. */
  hazards: Hazards & { standTrials: number } & Partial<Outages['counts'] & Rewinds['counts']>;
}

/** Bots play a World with no network, while its invariants are checked. Without faults it ends at a win or a stall. */
export async function simulate(content: Content, options: SimulationOptions): Promise<SimulationReport> {
  const { seed, ticks, players, companions = 0, faults, difficulty = 'normal', style = 'careful', reaction } = options;
  const habits = {
    ...HABITS[style],
    ...options.habits,
    ...(reaction !== undefined && { reactionSeconds: reaction / 1000 }),
  };
  const { latency = habits.latencyMs } = options;
  const hazards = new HazardCount();
  const tally = new GameTally();
  const progress = new Progress();
  let stall: Stall | undefined;

  function onPlayed(world: World, turn: Turn): void {
    tally.watch(world, turn);
    if ('upheaval' in turn) return;
    options.tamper?.(world);
    if (faults) hazards.note(world);
    else if (world.tick % PROGRESS_TICKS === 0)
      stall = progress.watch(
        world.tick,
        peopleIn(world.crew).map((me) => viewOf(world, me)),
      );
  }

  const behaviourOf = (id: number): Behaviour => playsWith(habits, hash(seed, 52, id));
  const run = new Run(content, {
    seed,
    players,
    companions,
    faults,
    difficulty,
    latencyMs: latency,
    behaviourOf,
    onPlayed,
    recordTo: options.recordTo,
  });
  const { problems } = run;
  try {
    while (run.ticks < ticks && problems.length === 0 && !stall && (faults || run.world.status.wonAtTick === 0))
      await run.advance();
    await run.end();
  } catch (error) {
    problems.push(`it threw: ${messageOf(error)}`);
  }
  const { world, reloads } = run;
  return {
    ticks: run.ticks,
    violations: problems.length,
    problems,
    ...tally.figures(world),
    stall: stall ?? null,
    hazards: { ...hazards.counts, ...run.outages?.counts, ...run.rewinds?.counts, standTrials: run.standTrials },
    reloads,
  };
}
