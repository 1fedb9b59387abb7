import { type Chunk, cellOf, tileOfCell } from '../../hex/chunk.ts';
import { NEIGHBOURS, qOf, rowOf, type Tile, tileAt } from '../../hex/tile.ts';
import { ATTACKS, type Enemy, Stance } from './state.ts';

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
    to: stance === Stance.walk || stance === Stance.charge ? from + NEIGHBOURS[side] : from,
    side,
    stance,
  };
}

/** An enemy's index in the content, and its HP. */
export function packBody(kindIndex: number, hp: number): number {
  return (kindIndex << 16) | hp;
}

export function unpackBody(body: number): { kindIndex: number; hp: number } {
  return { kindIndex: body >> 16, hp: body & 0xffff };
}

/** No attack is aimed further than this many steps along either axis. */
const AIM_BIAS = 32;

export function packAim({ from, attack, aim }: Enemy): number {
  return (
    ATTACKS.indexOf(attack) | ((qOf(aim) - qOf(from) + AIM_BIAS) << 4) | ((rowOf(aim) - rowOf(from) + AIM_BIAS) << 10)
  );
}

export function unpackAim(from: Tile, packed: number): Pick<Enemy, 'attack' | 'aim'> {
  const aim = tileAt(qOf(from) + ((packed >> 4) & 63) - AIM_BIAS, rowOf(from) + (packed >> 10) - AIM_BIAS);
  return { attack: ATTACKS[packed & 15], aim };
}
