import { z } from 'zod';
import { id } from '../../content/fields.ts';
import { ticksIn } from '../../game/time.ts';
import { lerp, type Point } from '../../hex/plane.ts';
import { centreX, centreY, NO_TILE, type Tile } from '../../hex/tile.ts';
import { side, tileOrNone, tileSchema, whole } from '../../state/codecs.ts';
import { attackOf, GNAW } from './attacks.ts';
import type { EnemyKind } from './content.ts';

/** The phases of the director, which paces enemies. `warning` announces the wave that lands as `peak` begins. */
export const PHASES = ['rest', 'build', 'warning', 'peak'] as const;

/** Enemies that are about to come, from a place that the crew is shown. */
export const packCodec = z
  .object({
    tile: tileSchema,
    dueTick: whole,
    size: whole,
    /** The hub whose stand it is for, or -1. */ stand: z.int().min(-1),
  })
  .readonly();
export type Pack = z.output<typeof packCodec>;

/** What an enemy is doing. An attack lands, or a charge starts, as `windup` ends. It reels back a tile from a blow. */
export const Stance = { idle: 0, walk: 1, windup: 2, charge: 3, recover: 4, reel: 5 } as const;
export type Stance = (typeof Stance)[keyof typeof Stance];

const IDLE_TICKS = 6;
const REEL_TICKS = 4;

export function isMoving(stance: Stance): boolean {
  return stance === Stance.walk || stance === Stance.charge || stance === Stance.reel;
}

/**
 * An enemy. Between the ticks `since` and `until` it moves evenly from one tile to the next, so this rarely changes.
 */
export const enemyCodec = z.object({
  id: whole,
  kind: id,
  hp: whole,
  stance: z.enum(Stance),
  from: tileSchema,
  /** The tile that the enemy is moving to: the neighbour on `side`, or `from` while it stands still. */
  to: tileSchema,
  /** The way that the enemy faces. */
  side,
  since: whole,
  until: whole,
  /** The enemy is under the floor or in the rock, where it blocks no tile and cannot be hit. */
  isBuried: z.boolean().default(false),
  /** The attack that it last signalled, as an index into `attacksOf` its kind, and the tile that it was aimed at. */
  attack: whole.max(15).default(GNAW),
  aim: tileOrNone,
});

export const serverEnemyCodec = enemyCodec.extend({
  /** The hub whose stand it belongs to, or -1. */
  stand: z.int().min(-1),
  /** Tiles left in its charge. */
  chargeLeft: whole,
  /** A borer's place in the rock. */
  lair: tileOrNone.default(NO_TILE),
  /** The tick until which a borer keeps to its lair, or a burrower tries to come up. */
  planUntilTick: whole.default(0),
  /** Its last few steps before this course, the oldest first, for judging a swing by what a screen showed. */
  trail: z.array(z.tuple([tileSchema, tileSchema, whole, whole])).default(() => []),
});

/** A loaded enemy, whose `kind` is the content's entry. A saved enemy has that entry's id instead. */
type InPlay<Saved> = Omit<Saved, 'kind'> & { readonly kind: EnemyKind };
export type Enemy = InPlay<z.output<typeof enemyCodec>>;
type WholeEnemy = InPlay<z.output<typeof serverEnemyCodec>>;
/** The fields that are sent to clients when they change. Clients work out the timing for themselves. */
type Shown = Exclude<keyof Enemy, 'since' | 'until'>;
export type ServerEnemy = Readonly<Pick<WholeEnemy, Shown>> & Omit<WholeEnemy, Shown>;

export function newEnemy(id: number, kind: EnemyKind, hp: number, tile: Tile, tick: number): Enemy {
  const course = { stance: Stance.idle, from: tile, to: tile, side: 1, since: tick, until: tick + IDLE_TICKS };
  return { id, kind, hp, ...course, isBuried: false, attack: GNAW, aim: NO_TILE };
}

/** How long a stance lasts. It follows from the kind, so the wire need not carry it. */
export function stanceTicks(enemy: Pick<Enemy, 'kind' | 'attack' | 'stance'>): number {
  const { kind, stance } = enemy;
  if (stance === Stance.reel) return REEL_TICKS;
  if (stance === Stance.walk) return ticksIn(1 / kind.tilesPerSecond);
  if (stance === Stance.charge) return ticksIn(1 / kind.attackTilesPerSecond);
  if (stance === Stance.idle) return IDLE_TICKS;
  const { windupSeconds, recoverSeconds } = attackOf(enemy);
  return ticksIn(stance === Stance.windup ? windupSeconds : recoverSeconds);
}

/** Where an enemy is at a tick, which need not be whole. Writes into `out`, so that a frame allocates nothing. */
export function enemyPosition(
  { from, to, since, until }: Pick<Enemy, 'from' | 'to' | 'since' | 'until'>,
  tick: number,
  out: Point,
): Point {
  const share = from === to ? 0 : Math.min(1, Math.max(0, (tick - since) / (until - since)));
  out.x = lerp(centreX(from), centreX(to), share);
  out.y = lerp(centreY(from), centreY(to), share);
  return out;
}

/** As `enemyPosition`, for a tick that may lie before its course. */
export function pastPosition(enemy: ServerEnemy, tick: number, out: Point): Point {
  if (tick >= enemy.since || enemy.trail.length === 0) return enemyPosition(enemy, tick, out);
  const [from, to, since, until] = enemy.trail.findLast((step) => step[2] <= tick) ?? enemy.trail[0];
  return enemyPosition({ from, to, since, until }, tick, out);
}
