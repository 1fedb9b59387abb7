import type { WorldOptions } from '../../../shared/game/status.ts';
import type { GameView } from '../../../shared/game/view.ts';
import type { GameEvent } from '../../../shared/protocol/events.ts';
import type { Staging } from '../../../shared/protocol/staging.ts';
import type { Cue } from '../../../shared/replica/cues.ts';
import type { Behaviour } from '../../bots/behaviour.ts';
import type { Stage } from '../plan.ts';

/** The prefix of each error that the scenario itself causes, and that would occur under any load. */
export const SCENARIO_ERROR = "the scenario's";

export type BotEvent = GameEvent | Cue;

/** How one bot adds figures of its own to the report. */
export interface Recorder {
  count(name: string, by?: number): void;
  /** A check that is not met fails the run, unless `limits` has a share for `checks.NAME`. */
  check(name: string, isMet: unknown): void;
  onEvent(listener: (event: BotEvent) => void): void;
  /** The listener is called once, at the end of the run, with the bot's last view. */
  onEnd(listener: (view: GameView) => void): void;
}

/** The bots of one world. */
export interface Crew {
  /** The world's number in the run, from 0. */
  index: number;
  players: number[];
  /** The world as its first bot sees it. */
  view: GameView;
  /** The value of `--enemies`. */
  enemies: number;
}

/** What a load test's bots do. A scenario file's default export is one. */
export interface Scenario {
  options?: Partial<WorldOptions>;
  /** Called once for each world, when its bots have joined. With `stages`, as each of them joins. */
  stage?(crew: Crew): Staging[];
  /** Called once a minute for each world. */
  restage?(crew: Crew): Staging[];
  /** Called once for each bot. */
  behaviour?(seed: number, crewSize: number, recorder: Recorder): Behaviour;
  /** Whether the bots also drop their sockets, leave and come back. */
  churns?: boolean;
  /** The default of `--arrival-rate`. */
  arrivalRate?: number;
  /** The default of `--stages`. */
  stages?: Stage[];
  /** By figure, such as `inputAckMs.p95` or `counters.NAME`. A bare number is a maximum. */
  limits?: Record<string, number | { min?: number; max?: number }>;
}
