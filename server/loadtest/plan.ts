export const SCENARIO_NAMES = ['mixed', 'dig', 'fight', 'boss', 'rush', 'churn', 'idle'] as const;
export type ScenarioName = (typeof SCENARIO_NAMES)[number];

/** All in milliseconds. */
export interface Network {
  /** Added to each round trip. */
  latency: number;
  /** Up to this much more, at random. */
  jitter?: number;
  /** Now and then a connection carries nothing for this long. */
  stall?: number;
}

/** The most that the network adds to a round trip. */
export function worstDelayMs({ latency, jitter = 0, stall = 0 }: Network): number {
  return latency + jitter + stall;
}

export interface Plan extends Network {
  /** A built-in one's name, or the path of a file. */
  scenario: string;
  players: number;
  perWorld: number;
  seconds: number;
  /** Seconds of play before the measuring starts. */
  warmUp: number;
  seed?: number;
  /** Players a second. With it, the measuring starts at the first arrival. */
  arrivalRate?: number;
  /** In each world of `fight`. */
  enemies: number;
  /** Tiles that are dug in each world before the bots start. */
  dug: number;
  keep: boolean;
}
