import type { ReadonlySignal, Signal } from '@preact/signals';
import type { Point } from '../../shared/hex/plane.ts';
import type { Side, Tile } from '../../shared/hex/tile.ts';
import type { DigVerdict } from '../../shared/terrain/dig-rules.ts';
import type { Command, Device } from '../input/commands.ts';

/** Where the player points, as of the last frame. Each tile can be `NO_TILE`. */
export interface Aim {
  /** Under the mouse, or just ahead of a stick: for a ping, and for what stands on open ground. */
  pointed: Tile;
  /** The solid tile that a swing would hit, or the open one where the held item would go. */
  tile: Tile;
  /** May `tile` be dug? Undefined without a tile, and while an item is held. */
  verdict: DigVerdict | undefined;
  /** The way that a placed excavator would dig. */
  side: Side;
}

/** For the sticks and buttons of a touch screen. A stick is a vector on the screen, from -1 to 1; 0, 0 is let go. */
export interface TouchEntry {
  walk(x: number, y: number): void;
  /** Aims, and while it is pushed uses what is in hand. A held torch, wall or machine is placed as it is let go. */
  aim(x: number, y: number): void;
}

/** The running game, as the page around it sees it. */
export interface Game {
  readonly aim: Readonly<Aim>;
  readonly device: ReadonlySignal<Device>;
  /**
   * The item in hand, or '' for the pick. A torch, wall or excavator shows its ghost and a click places it; a click
   * shoots a sling and eats food. It goes back to '' when the player has no more of it.
   */
  readonly held: Signal<string>;
  readonly touch: TouchEntry;
  /** The browser has taken the graphics away. Play goes on, and the picture comes back by itself. */
  readonly contextLost: ReadonlySignal<boolean>;
  /** Writes where a place in the world, `height` units above the floor, is on the canvas, in CSS pixels. */
  project(at: Point, height: number, out: Point): Point;
  /** Each of these two returns the function that ends the listening. */
  onFrame(listener: (nowMs: number) => void): () => void;
  onCommand(listener: (command: Command) => void): () => void;
  /** Acts as if the command's key was pressed. */
  press(command: Command): void;
  /** Stops walking, digging and placing until the returned function is called. Suspensions can overlap. */
  suspend(): () => void;
  stop(): void;
}
