import type { WorldOptions } from '../../../shared/game/status.ts';
import type { GameView } from '../../../shared/game/view.ts';
import type { Staging } from '../../../shared/protocol/staging.ts';
import type { Behaviour } from '../../bots/behaviour.ts';

/** The bots of one world. */
export interface Crew {
  /** The world's number in the run, from 0. */
  index: number;
  players: number[];
  /** As the first of them sees it. */
  view: GameView;
  /** The value of `--enemies`. */
  enemies: number;
}

/** What a load test's bots do. A scenario file's default export is one. */
export interface Scenario {
  options?: Partial<WorldOptions>;
  /** Called once for each world, when its bots have joined. */
  stage?(crew: Crew): Staging[];
  /** Called once a minute for each world. */
  restage?(crew: Crew): Staging[];
  /** Called once for each bot. */
  behaviour?(seed: number, crewSize: number): Behaviour;
  /** Its bots also drop their sockets, leave and come back. */
  churns?: boolean;
  /** The default of `--arrival-rate`. */
  arrivalRate?: number;
}
