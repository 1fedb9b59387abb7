import type { Tile } from '../hex/tile.ts';
import type { Ground } from '../terrain/dig-rules.ts';
import type { Crewmate, Enemy, Fixture, Gravestone, Items, Self, Shot } from './things.ts';

export const DIFFICULTIES = ['peaceful', 'normal', 'hard'] as const;
export const DEFAULT_CREW = 8;
export const MAX_CREW = 64;

/** The owner's choices. */
export interface WorldOptions {
  difficulty: (typeof DIFFICULTIES)[number];
  /** Null leaves it to the difficulty: on in hard worlds alone. */
  caveIns: boolean | null;
  /** The most players online at once. */
  maxPlayers: number;
}

/** The director's cycle. `warning` announces the wave that lands as `peak` begins. */
export const PHASES = ['rest', 'build', 'warning', 'peak'] as const;
export type Phase = (typeof PHASES)[number];

/** A proposed ritual. */
export interface Vote {
  proposer: number;
  /** From -1, shallow tiles first, to 1, deep ones first. */
  bias: number;
  yes: number[];
  no: number[];
  untilTick: number;
}

/** The world's state that is the same for the whole crew, and small. */
export interface Status {
  options: WorldOptions;
  phase: Phase;
  pressure: number;
  /** Counted only while cave-ins are on. */
  lives: number;
  /** From 1. */
  generation: number;
  digFront: Tile;
  /** The tick at which the Heart was lit, or zero. */
  wonAtTick: number;
  vote: Vote | null;
}

/** A lantern that is being kindled. */
export interface Stand {
  /** From 0 to 1. */
  progress: number;
  /** Why it does not advance: nobody is in the hub, or too many of its enemies live. */
  stalled: 'empty' | 'smothered' | null;
}

/**
 * The game as one player knows it. The page, the bots and the shared rules read this, whether it is the server's World
 * or a replica of it. A replica holds the tiles, enemies, shots and fixtures near its player alone.
 */
export interface GameView extends Ground {
  readonly tick: number;
  readonly me: Self;
  /** Everyone online, `me` included. */
  readonly crew: ReadonlyMap<number, Crewmate>;
  readonly enemies: ReadonlyMap<number, Enemy>;
  readonly shots: ReadonlyMap<number, Shot>;
  readonly fixtures: ReadonlyMap<Tile, Fixture>;
  /** In a replica: those nearby, and the player's own wherever they are. */
  readonly graves: ReadonlyMap<number, Gravestone>;
  /** A `Lantern` state for each hub. */
  readonly lanterns: ArrayLike<number>;
  /** By hub. */
  readonly stands: ReadonlyMap<number, Stand>;
  readonly stash: Items;
  readonly status: Readonly<Status>;
}

/** What a player, or the whole crew, has done in this world. */
export interface Deeds {
  tilesDug: number;
  kills: number;
  falls: number;
  revives: number;
}

/** For the screen of a win. */
export interface CrewRecord extends Deeds {
  ticks: number;
  lanternsLit: number;
  players: (Deeds & { name: string })[];
}

export function hasCaveIns({ caveIns, difficulty }: WorldOptions): boolean {
  return caveIns ?? difficulty === 'hard';
}
