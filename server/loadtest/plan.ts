// The plan of one load test run: how many bots, for how long, and on what network.

import { z } from 'zod';

export const SCENARIO_NAMES = ['mixed', 'dig', 'fight', 'boss', 'rush', 'churn', 'idle'] as const;
export type ScenarioName = (typeof SCENARIO_NAMES)[number];

export const MAX_PLAYERS = 20_000;
export const MAX_SECONDS = 86_400;

/** A simulated network. All its fields are in milliseconds. */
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

/** Over `seconds`, the number of bots moves evenly to `players`. The first stage starts from none. */
export interface Stage {
  seconds: number;
  players: number;
}

export const lengthOf = (stages: Stage[]): number => stages.reduce((total, { seconds }) => total + seconds, 0);

/** The stages in the syntax of `--stages`. */
export const stagesText = (stages: Stage[]): string =>
  stages.map(({ seconds, players }) => `${seconds}s:${players}`).join(',');

export const stagesSchema = z
  .array(z.strictObject({ seconds: z.int().min(0), players: z.int().min(0).max(MAX_PLAYERS) }))
  .max(100)
  .refine((stages) => lengthOf(stages) >= 1 && lengthOf(stages) <= MAX_SECONDS, 'they must last from a second to a day')
  .refine((stages) => stages.some(({ players }) => players > 0), 'one of them must have players');

/** A world that the bots can join. */
export interface InvitedWorld {
  world: string;
  invite: string;
}

export interface Plan extends Network {
  /** A built-in scenario's name, or the path of a file. */
  scenario: string;
  players: number;
  perWorld: number;
  seconds: number;
  /** Seconds of play before the measuring starts. */
  warmUp: number;
  seed?: number;
  /** Players a second. With it, the measuring starts at the first arrival. */
  arrivalRate?: number;
  /** If there are stages, `players` is their peak and `seconds` their length. */
  stages?: Stage[];
  /** The enemies in each world of the `fight` scenario. */
  enemies: number;
  /** Tiles that are dug in each world before the bots start. */
  dug: number;
  keep: boolean;
  /** Existing worlds to join, in place of worlds made for the test. The admin token is then not needed. */
  invited?: InvitedWorld[];
}
