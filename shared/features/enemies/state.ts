import { z } from 'zod';
import { id } from '../../content/fields.ts';
import { ticksIn } from '../../game/time.ts';
import { lerp, type Point } from '../../hex/plane.ts';
import { centreX, centreY, NO_TILE, type Tile } from '../../hex/tile.ts';
import { side, tileOrNone, tileSchema, whole } from '../../state/codecs.ts';
import type { EnemyKind } from './content.ts';

/** The director's cycle. `warning` announces the wave that lands as `peak` begins. */
export const PHASES = ['rest', 'build', 'warning', 'peak'] as const;

/** What an enemy is doing. An attack lands, or a charge starts, as `windup` ends. */
export const Stance = { idle: 0, walk: 1, windup: 2, charge: 3, recover: 4 } as const;
export type Stance = (typeof Stance)[keyof typeof Stance];

export const ATTACKS = ['bite', 'charge', 'spit', 'slam', 'volley'] as const;
export type Attack = (typeof ATTACKS)[number];

/** A charger this close bites instead of charging. */
export const BITE_TILES = 1.4;
const IDLE_TICKS = 6;

/** It changes only when its course does: between `since` and `until` it moves evenly from one tile to the next. */
export const enemyCodec = z.object({
  id: whole,
  kind: id,
  hp: whole,
  stance: z.enum(Stance),
  from: tileSchema,
  /** `from`, or the neighbour on `side` when it walks or charges. */
  to: tileSchema,
  /** The way it faces. */
  side,
  since: whole,
  until: whole,
  /** During a windup: the attack that it signals, and the tile that it is aimed at. */
  attack: z.enum(ATTACKS),
  aim: tileOrNone,
});

export const serverEnemyCodec = enemyCodec.extend({
  /** The hub whose stand it belongs to, or -1. */
  stand: z.int().min(-1),
  /** Tiles left in its charge. */
  chargeLeft: whole,
});

/** In play, an enemy holds its entry in the content where a save holds that entry's id. */
type InPlay<Saved> = Omit<Saved, 'kind'> & { readonly kind: EnemyKind };
export type Enemy = InPlay<z.output<typeof enemyCodec>>;
export type ServerEnemy = InPlay<z.output<typeof serverEnemyCodec>>;

export function newEnemy(id: number, kind: EnemyKind, hp: number, tile: Tile, tick: number): Enemy {
  const course = { stance: Stance.idle, from: tile, to: tile, side: 1, since: tick, until: tick + IDLE_TICKS };
  return { id, kind, hp, ...course, attack: 'bite', aim: NO_TILE };
}

/** How long a stance lasts. It follows from the kind, so the wire need not carry it. */
export function stanceTicks(kind: EnemyKind, stance: Stance): number {
  if (stance === Stance.walk) return ticksIn(1 / kind.tilesPerSecond);
  if (stance === Stance.charge) return ticksIn(1 / kind.attackTilesPerSecond);
  if (stance === Stance.idle) return IDLE_TICKS;
  return ticksIn(stance === Stance.windup ? kind.windupSeconds : kind.recoverSeconds);
}

/** Where an enemy is at a tick, which need not be whole. Writes into `out`, so that a frame allocates nothing. */
export function enemyPosition({ from, to, since, until }: Enemy, tick: number, out: Point): Point {
  const share = from === to ? 0 : Math.min(1, Math.max(0, (tick - since) / (until - since)));
  out.x = lerp(centreX(from), centreX(to), share);
  out.y = lerp(centreY(from), centreY(to), share);
  return out;
}
