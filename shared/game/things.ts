import type { EnemyKind } from '../content/play-schema.ts';
import { type Heading, headingX, headingY, lerp, type Point } from '../hex/plane.ts';
import { centreX, centreY, type Side, type Tile } from '../hex/tile.ts';
import type { Use } from '../protocol/input.ts';
import { ticksIn } from './time.ts';

/** Counted items by id. No entry is zero. */
export type Items = ReadonlyMap<string, number>;

/** A player as the whole crew sees them. */
export interface Crewmate extends Point {
  readonly id: number;
  name: string;
  facing: Heading;
  /** What their hands are doing. */
  use: Use;
  /** The id of the pick in hand, or '' for none. */
  tool: string;
  /** Zero means down. */
  hp: number;
  /** While down: ticks until they fall. */
  downTicks: number;
  /** While a crewmate revives them: ticks until they stand. Else zero. */
  reviveTicks: number;
  /** While they recall: ticks until they are at camp. Else zero. */
  recallTicks: number;
}

/** A player as they see themselves. */
export interface Self extends Crewmate {
  readonly bag: Items;
  /** The durability left in each pick that they own, by tool id. */
  readonly picks: ReadonlyMap<string, number>;
}

/** What an enemy is doing. An attack lands, or a charge starts, as `windup` ends. */
export const Stance = { idle: 0, walk: 1, windup: 2, charge: 3, recover: 4 } as const;
export type Stance = (typeof Stance)[keyof typeof Stance];

/** A charger this close bites instead of charging. */
export const BITE_TILES = 1.4;
const IDLE_TICKS = 6;

/** How long a stance lasts. It follows from the kind, so the wire need not carry it. */
export function stanceTicks(kind: EnemyKind, stance: Stance): number {
  if (stance === Stance.walk) return ticksIn(1 / kind.tilesPerSecond);
  if (stance === Stance.charge) return ticksIn(1 / kind.attackTilesPerSecond);
  if (stance === Stance.idle) return IDLE_TICKS;
  return ticksIn(stance === Stance.windup ? kind.windupSeconds : kind.recoverSeconds);
}

/** It changes only when its course does: between `since` and `until` it moves evenly from one tile to the next. */
export interface Enemy {
  readonly id: number;
  readonly kind: EnemyKind;
  hp: number;
  stance: Stance;
  from: Tile;
  /** `from`, or the neighbour on `side` when it walks or charges. */
  to: Tile;
  /** The way it faces. */
  side: Side;
  since: number;
  until: number;
}

/** A sling stone or a gob of spit, on a straight course from where it was at tick `since`. */
export interface Shot extends Readonly<Point> {
  readonly id: number;
  readonly heading: Heading;
  readonly unitsPerTick: number;
  readonly since: number;
  readonly hostile: boolean;
}

export interface Wall {
  readonly kind: 'wall';
  readonly item: string;
  hp: number;
  /** The id of the root item that binds it, or ''. */
  root: string;
}

export interface Excavator {
  readonly kind: 'excavator';
  readonly item: string;
  side: Side;
  /** The swaths that its fuel will last. */
  cycles: number;
  /** It stands before something that it cannot dig or pass. */
  blocked: boolean;
  readonly hopper: Items;
}

/** What stands on an open tile: at most one on each. */
export type Fixture =
  | Wall
  | Excavator
  | { readonly kind: 'torch'; readonly item: string }
  | { readonly kind: 'spring' }
  | { readonly kind: 'gas' };

export interface Gravestone {
  readonly id: number;
  readonly tile: Tile;
  /** The fallen player's id and name. */
  readonly owner: number;
  readonly name: string;
}

/** Where an enemy is at a tick, which need not be whole. Writes into `out`, so that a frame allocates nothing. */
export function enemyPosition({ from, to, since, until }: Enemy, tick: number, out: Point): Point {
  const share = from === to ? 0 : Math.min(1, Math.max(0, (tick - since) / (until - since)));
  out.x = lerp(centreX(from), centreX(to), share);
  out.y = lerp(centreY(from), centreY(to), share);
  return out;
}

export function shotPosition(shot: Shot, tick: number, out: Point): Point {
  const flown = Math.max(0, tick - shot.since) * shot.unitsPerTick;
  out.x = shot.x + headingX(shot.heading) * flown;
  out.y = shot.y + headingY(shot.heading) * flown;
  return out;
}
