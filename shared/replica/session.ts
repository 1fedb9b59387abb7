import type { Enemy } from '../game/things.ts';
import type { CrewRecord, GameView } from '../game/view.ts';
import type { Point } from '../hex/plane.ts';
import type { Tile } from '../hex/tile.ts';
import type { Action } from '../protocol/actions.ts';
import type { GameEvent } from '../protocol/events.ts';
import type { Input } from '../protocol/input.ts';
import type { MaterialIndex } from '../worldgen/generator.ts';

/** What a replica makes of changes in the state, for sights and sounds. A player's own digs come predicted. */
export type Cue =
  /** A tile lost HP: each tick of one's own digging, each new crack stage of another's. */
  | { type: 'tileStruck'; tile: Tile; material: MaterialIndex; own: boolean }
  | { type: 'tileBroken'; tile: Tile; material: MaterialIndex; own: boolean }
  | { type: 'enemyHurt'; enemy: Enemy; damage: number }
  | { type: 'enemySlain'; enemy: Enemy }
  | { type: 'playerHurt'; player: number; damage: number }
  /** The own player was moved: a respawn, a journey or a recall. */
  | { type: 'jumped' };

export type Link =
  | { state: 'open' }
  /** It comes back by itself. */
  | { state: 'reconnecting'; why: 'dropped' | 'server-stopping' | 'world-restarting' }
  | { state: 'closed'; why: 'left' | 'replaced' | 'kicked' | 'deleted' | 'outdated' | 'refused'; message: string };

/** One player's presence in one world, across reconnections. The page and the headless bot both play through it. */
export interface Session {
  /** With the own player and their digs predicted. A reconnection gives a new one, with a new terrain: see `onView`. */
  readonly view: GameView;
  readonly link: Link;
  /** The world is paused for a collapse or a ritual. */
  readonly shaking: boolean;
  /** The server cannot save just now. */
  readonly saveFailing: boolean;
  readonly pingMs: number;
  /** Fill this in before each `advance`. It is sent on each fixed step for which it would do something. */
  readonly input: Input;
  /** The server tick, with its fraction, at which to draw enemies and shots. */
  readonly renderTick: number;
  /** Runs the fixed steps that are due at `nowMs`, on the clock of `performance.now`. Call it each frame. */
  advance(nowMs: number): void;
  /** Where to draw a player as of the last `advance`: the own one predicted, the others interpolated. */
  playerPosition(player: number, out: Point): Point;
  act(action: Action): void;
  /** The world map, which is no part of the state. */
  fetchMap(): Promise<WorldMap>;
  fetchRecord(): Promise<CrewRecord>;
  /** Each of these returns the function that ends the listening. */
  onEvent(listener: (event: GameEvent | Cue) => void): () => void;
  onLink(listener: (link: Link) => void): () => void;
  onView(listener: (view: GameView) => void): () => void;
  leave(): Promise<void>;
}

export interface WorldMap {
  isDug(tile: Tile): boolean;
  /** The chunks that hold a dug tile. */
  readonly chunks: readonly number[];
  /** Every gravestone in the world. */
  readonly graves: readonly { tile: Tile; owner: number; name: string }[];
}
