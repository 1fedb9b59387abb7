import { type Chunk, cellOf, tileOfCell } from '../../hex/chunk.ts';
import { NEIGHBOURS, qOf, rowOf, type Tile, tileAt } from '../../hex/tile.ts';
import { type Enemy, isMoving, type Stance } from './state.ts';

/* An enemy's course changes several times a second, so it travels as three small integers that change apart. */

export function packCourse({ from, side, stance }: Enemy): number {
  return cellOf(from) | (side << 10) | (stance << 13);
}

export function unpackCourse(chunk: Chunk, course: number): Pick<Enemy, 'from' | 'to' | 'side' | 'stance'> {
  const from = tileOfCell(chunk, course & 1023);
  const side = (course >> 10) & 7;
  const stance = (course >> 13) as Stance;
  return {
    from,
    to: isMoving(stance) ? from + NEIGHBOURS[side] : from,
    side,
    stance,
  };
}

/** Packs an enemy's health, whether it is buried, and the index of its kind in the content. */
export function packBody(kindIndex: number, { hp, isBuried }: Enemy): number {
  return (Number(isBuried) << 24) | (kindIndex << 16) | hp;
}

export function unpackBody(body: number): { kindIndex: number; hp: number; isBuried: boolean } {
  return { kindIndex: (body >> 16) & 255, hp: body & 0xffff, isBuried: body >> 24 === 1 };
}

/** No attack is aimed further than this many steps along either axis. */
const AIM_BIAS = 32;

/**
 * Packs an attack's aim with the tick at which its windup began, so that a client that sees it late shows the time
 * left.
 */
export function packAim({ from, attack, aim, since }: Enemy): number {
  const offset = (qOf(aim) - qOf(from) + AIM_BIAS) | ((rowOf(aim) - rowOf(from) + AIM_BIAS) << 6);
  return (attack | (offset << 4) | (since << 16)) >>> 0;
}

export function unpackAim(from: Tile, packed: number, tick: number): Pick<Enemy, 'attack' | 'aim' | 'since'> {
  const aim = tileAt(qOf(from) + ((packed >> 4) & 63) - AIM_BIAS, rowOf(from) + ((packed >> 10) & 63) - AIM_BIAS);
  return { attack: packed & 15, aim, since: tick - ((tick - (packed >>> 16)) & 0xffff) };
}
