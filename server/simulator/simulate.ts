import { createHash } from 'node:crypto';
import type { Content } from '../../shared/content/schema.ts';
import type { WorldOptions } from '../../shared/game/status.ts';
import { TICKS_PER_SECOND } from '../../shared/game/time.ts';
import { runToEnd } from '../../shared/sliced-job.ts';
import { hash, Random } from '../../shared/worldgen/random.ts';
import { playsWith } from '../bots/brain.ts';
import { HABITS, type Habits, type Style } from '../bots/habits.ts';
import { messageOf } from '../plain-error.ts';
import type { WorldRecord } from '../records.ts';
import { loadWorld } from '../save/load.ts';
import { saveWorld, takeUnsaved } from '../save/save.ts';
import type { Command } from '../step/commands.ts';
import { createWorld } from '../step/create.ts';
import { checkWorld } from '../step/invariants.ts';
import { step } from '../step/step.ts';
import { resolveUpheaval } from '../step/upheaval.ts';
import { clearChanges } from '../world/changes.ts';
import { crewRecord } from '../world/views.ts';
import type { World } from '../world/world.ts';
import { BotCrew } from './bot-crew.ts';
import { injectFaults, stagedStart } from './faults.ts';
import { HazardCount, type Hazards } from './hazards.ts';
import { Pacing, type PacingFigures } from './pacing.ts';
import { Progress, type Stall } from './progress.ts';

const PROGRESS_TICKS = 5 * TICKS_PER_SECOND;

export interface SimulationOptions {
  seed: number;
  ticks: number;
  players: number;
  faults: boolean;
  difficulty?: WorldOptions['difficulty'];
  style?: Style;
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
  /** Why the run ended early, if the bots stopped making progress. */
  stall: Stall | null;
  waves: number;
  upheavals: number;
  reloads: number;
  /** What the crew was put through. It is counted with faults alone. */
  hazards: Hazards;
  /** The minute at which the crew first had each pick and item, met each enemy, and lit each lantern. */
  firsts: Record<string, number>;
}

export function hashOfWorld(world: World): string {
  const digest = createHash('sha256');
  for (const { kind, id, data } of saveWorld(world)) digest.update(`${kind} ${id} ${data.length} `).update(data);
  return digest.digest('hex').slice(0, 16);
}

/** Bots play a World with no network, while its invariants are checked. Without faults it ends at a win or a stall. */
export function simulate(
  content: Content,
  { seed, ticks, players, faults, difficulty = 'normal', style = 'careful', habits, tamper }: SimulationOptions,
): SimulationReport {
  let world = createWorld(content, { seed, secret: `simulated ${seed}`, options: { maxPlayers: 64, difficulty } });
  const random = new Random(hash(seed, 51, 0));
  const ids = Array.from({ length: players }, (_, index) => index + 1);
  const crew = new BotCrew(ids, (id) => playsWith({ ...HABITS[style], ...habits }, hash(seed, 52, id)));
  const pacing = new Pacing();
  const hazards = new HazardCount();
  const disk = new Map<string, WorldRecord>();
  const tally = { waves: 0, upheavals: 0, reloads: 0, firsts: {} as Record<string, number> };
  const checkEveryTicks = faults ? 250 : 5000;
  const progress = new Progress();
  let problems: string[] = [];
  let stall: Stall | undefined;

  /** As a room saves: only what changed, so a change that is not marked shows as a difference. */
  function save(): void {
    for (const { kind, id, data } of runToEnd(takeUnsaved(world))) {
      if (data === null) disk.delete(kind + id);
      else disk.set(kind + id, { kind, id, data });
    }
  }

  function reload(): void {
    save();
    const loaded = runToEnd(loadWorld(content, [...disk.values()]));
    if (hashOfWorld(loaded) !== hashOfWorld(world)) problems.push('the reloaded world differs from the saved one');
    world = loaded;
    tally.reloads++;
  }

  function advance(): void {
    const commands: Command[] =
      world.tick === 0 ? ids.map((player) => ({ type: 'join', player, name: `Bot ${player}` })) : [];
    if (faults) commands.push(...(world.tick === 0 ? stagedStart : injectFaults)(world, random, ids));
    crew.play(world, commands);
    step(world, commands);
    pacing.watch(world, commands);
    const isShaken = world.upheaval !== null;
    if (isShaken) runToEnd(resolveUpheaval(world));
    tamper?.(world);
    tally.upheavals += Number(isShaken);
    tally.waves += world.changes.crewEvents.filter(({ type }) => type === 'waveWarning').length;
    if (world.tick % TICKS_PER_SECOND === 0) noteFirsts(world, tally.firsts);
    if (!faults && world.tick % PROGRESS_TICKS === 0) stall = progress.watch(world.tick, crew.viewsOf(world));
    if (faults) hazards.note(world);
    clearChanges(world);
    const isReloading = faults && (random.next() < 1 / 1500 || world.tick === ticks);
    if (isShaken || isReloading || world.tick % checkEveryTicks === 0 || world.tick === ticks)
      problems = runToEnd(checkWorld(world));
    if (isReloading && problems.length === 0) reload();
    else if (faults && world.tick % TICKS_PER_SECOND === 0) save();
  }

  try {
    while (world.tick < ticks && problems.length === 0 && !stall && (faults || world.status.wonAtTick === 0)) advance();
    if (problems.length === 0) problems = runToEnd(checkWorld(world));
  } catch (error) {
    problems.push(`it threw: ${messageOf(error)}`);
  }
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
    stall: stall ?? null,
    ...pacing.figures(),
    hazards: hazards.counts,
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
