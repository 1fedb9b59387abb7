export const SCENARIO_NAMES = ['mixed', 'dig', 'fight', 'boss', 'churn', 'idle'] as const;
export type ScenarioName = (typeof SCENARIO_NAMES)[number];

export interface Plan {
  scenario: ScenarioName;
  players: number;
  perWorld: number;
  seconds: number;
  /** Seconds of play before the measuring starts. */
  warmUp: number;
  /** Added to each round trip. */
  latency: number;
  /** In each world of `fight`. */
  enemies: number;
  /** Tiles that are dug in each world before the bots start. */
  dug: number;
  keep: boolean;
}

/** At the 99th percentile. */
export interface Limits {
  tickMs: number;
  /** On top of the added latency. */
  inputAckMs: number;
}
