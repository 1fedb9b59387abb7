import { NEIGHBOURS, NO_TILE, qOf, rowOf, type Side, type Tile, tileAt } from '../../hex/tile.ts';
import { type MotionReader, type MotionWriter, Parts, type Track } from '../../protocol/socket/motion.ts';
import { GNAW } from './attacks.ts';
import { type Enemy, isMoving, Stance } from './state.ts';

export const COURSE = Parts.first;
const BODY = Parts.second;

/** Added to a course's side and stance if it does not start where the last one ended, and so names its tile. */
const NAMES_TILE = 64;

/** An enemy's track. A step takes one byte, since it starts where the last one ended. */
export class EnemyTrack implements Track<Enemy> {
  from: Tile = NO_TILE;
  to: Tile = NO_TILE;
  side: Side = 0;
  stance: Stance = Stance.idle;
  /** These three are sent only with a windup, so that a client that sees it late shows the time left. */
  attack = GNAW;
  aim: Tile = NO_TILE;
  since = 0;
  hp = 0;
  isBuried = false;
  private hasJumped = false;

  follow({ from, to, side, stance, attack, aim, since, hp, isBuried }: Enemy): number | undefined {
    const isNewSignal =
      stance === Stance.windup && (since !== this.since || aim !== this.aim || attack !== this.attack);
    const isNewCourse = isNewSignal || from !== this.from || side !== this.side || stance !== this.stance;
    const parts = (isNewCourse ? COURSE : 0) + (hp === this.hp && isBuried === this.isBuried ? 0 : BODY);
    if (parts === 0) return undefined;
    this.hasJumped = from !== this.to;
    this.from = from;
    this.to = to;
    this.side = side;
    this.stance = stance;
    this.attack = attack;
    this.aim = aim;
    this.since = since;
    this.hp = hp;
    this.isBuried = isBuried;
    return parts;
  }

  write(parts: number, to: MotionWriter, tick: number): void {
    if (parts & BODY) to.whole(2 * this.hp + Number(this.isBuried));
    if (!(parts & COURSE)) return;
    const namesTile = this.hasJumped || parts === Parts.whole;
    to.whole(this.side + 8 * this.stance + (namesTile ? NAMES_TILE : 0));
    if (namesTile) to.whole(this.from);
    if (this.stance !== Stance.windup) return;
    to.signed(16 * (tick - this.since) + this.attack);
    to.signed(qOf(this.aim) - qOf(this.from));
    to.signed(rowOf(this.aim) - rowOf(this.from));
  }

  read(parts: number, from: MotionReader, tick: number): void {
    if (parts & BODY) {
      const body = from.whole();
      this.hp = body >> 1;
      this.isBuried = body % 2 === 1;
    }
    if (!(parts & COURSE)) return;
    const course = from.whole();
    this.side = course & 7;
    this.stance = ((course >> 3) & 7) as Stance;
    this.from = course & NAMES_TILE ? from.whole() : this.to;
    this.to = isMoving(this.stance) ? this.from + NEIGHBOURS[this.side] : this.from;
    this.since = tick;
    if (this.stance !== Stance.windup) return;
    const signal = from.signed();
    this.attack = signal & 15;
    this.since -= signal >> 4;
    this.aim = tileAt(qOf(this.from) + from.signed(), rowOf(this.from) + from.signed());
  }
}
