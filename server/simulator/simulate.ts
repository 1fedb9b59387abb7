import type { Content } from '../../shared/content/schema.ts';
import { starsOf } from '../../shared/features/lanterns/stars.ts';
import type { WorldOptions } from '../../shared/game/status.ts';
import { TICKS_PER_SECOND } from '../../shared/game/time.ts';
import { hash } from '../../shared/worldgen/random.ts';
import type { Behaviour } from '../bots/behaviour.ts';
import { playsWith } from '../bots/brain.ts';
import { HABITS, type Habits, type Style } from '../bots/habits.ts';
import { messageOf } from '../plain-error.ts';
import type { Turn } from '../step/turn.ts';
import { crewRecord, viewOf } from '../world/views.ts';
import type { World } from '../world/world.ts';
import { HazardCount, type Hazards } from './hazards.ts';
import { hashOfWorld } from './history.ts';
import type { Outages } from './outages.ts';
import { Pacing, type PacingFigures } from './pacing.ts';
import { Progress, type Stall } from './progress.ts';
import { Run } from './run.ts';

const PROGRESS_TICKS = 5 * TICKS_PER_SECOND;

export interface SimulationOptions {
  seed: number;
  ticks: number;
  players: number;
  faults: boolean;
  difficulty?: WorldOptions['difficulty'];
  style?: Style;
  /** Each bot's round trip, in milliseconds. */
  latency?: number;
  /** The bots' median reaction, in milliseconds. */
  reaction?: number;
  /** Changes to the style, to learn what one habit is worth. */
  habits?: Partial<Habits>;
  /** For tests of the checks themselves: called after each step. */
  tamper?(world: World): void;
}

export interface SimulationReport extends PacingFigures {
  stateHash: string;
  violations: number;
  /** What the violations were. The run ends at the first tick that has any. */
  problems: string[];
  ticks: number;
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
  /** Why the run ended early, if the bots stopped making progress. */
  stall: Stall | null;
  waves: number;
  upheavals: number;
  reloads: number;
  /** What the crew was put through. It is counted with faults alone. */
  hazards: Hazards & { standTrials: number } & Partial<Outages['counts']>;
  /** The minute at which the crew first had each pick and item, met each enemy, and lit each lantern. */
  firsts: Record<string, number>;
}

/** Bots play a World with no network, while its invariants are checked. Without faults it ends at a win or a stall. */
export async function simulate(content: Content, options: SimulationOptions): Promise<SimulationReport> {
  const { seed, ticks, players, faults, difficulty = 'normal', style = 'careful', reaction } = options;
  const habits = {
    ...HABITS[style],
    ...options.habits,
    ...(reaction !== undefined && { reactionSeconds: reaction / 1000 }),
  };
  const { latency = habits.latencyMs } = options;
  const pacing = new Pacing();
  const hazards = new HazardCount();
  const tally = { waves: 0, upheavals: 0, firsts: {} as Record<string, number> };
  const progress = new Progress();
  let stall: Stall | undefined;

  function onPlayed(world: World, turn: Turn): void {
    if ('upheaval' in turn) {
      tally.upheavals += Number(turn.upheaval !== null);
      return;
    }
    pacing.watch(world, turn);
    options.tamper?.(world);
    tally.waves += world.changes.crewEvents.filter(({ type }) => type === 'waveWarning').length;
    if (world.tick % TICKS_PER_SECOND === 0) noteFirsts(world, tally.firsts);
    if (faults) hazards.note(world);
    else if (world.tick % PROGRESS_TICKS === 0)
      stall = progress.watch(
        world.tick,
        [...world.crew.values()].map((me) => viewOf(world, me)),
      );
  }

  const behaviourOf = (id: number): Behaviour => playsWith(habits, hash(seed, 52, id));
  const run = new Run(content, { seed, players, faults, difficulty, latencyMs: latency, behaviourOf, onPlayed });
  const { problems } = run;
  try {
    while (run.world.tick < ticks && problems.length === 0 && !stall && (faults || run.world.status.wonAtTick === 0))
      await run.advance();
    await run.end();
  } catch (error) {
    problems.push(`it threw: ${messageOf(error)}`);
  }
  const { world, reloads } = run;
  const { tilesDug, cuts, lanternsLit, downs, falls } = crewRecord(world);
  const won = world.status.wonAtTick > 0;
  return {
    stateHash: hashOfWorld(world),
    violations: problems.length,
    problems,
    ticks: world.tick,
    minutes: minuteOf(world),
    tilesDug,
    cuts,
    downs,
    lanternsLit,
    falls,
    won,
    standsLost: world.status.standRecords.reduce((sum, { losses }) => sum + losses, 0),
    stars: starsOf(world).map(({ stars }) => stars),
    stall: stall ?? null,
    ...pacing.figures(),
    hazards: { ...hazards.counts, ...run.outages?.counts, standTrials: run.standTrials },
    reloads,
    ...tally,
  };
}

function minuteOf({ tick }: World): number {
  return Math.round(tick / TICKS_PER_SECOND / 6) / 10;
}

function noteFirsts(world: World, firsts: Record<string, number>): void {
  const minute = minuteOf(world);
  const { lanternsLit } = crewRecord(world);
  for (const item of world.ledger.mined.keys()) firsts[item] ??= minute;
  for (const { tool } of world.crew.values()) if (tool !== '') firsts[tool] ??= minute;
  for (const { kind } of world.enemies.values()) firsts[kind.id] ??= minute;
  if (lanternsLit > 0) firsts[`lantern ${lanternsLit}`] ??= minute;
}
