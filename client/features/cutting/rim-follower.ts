import { lodeOf } from '../../../shared/features/cutting/pieces.ts';
import { isInReach, judgeDig } from '../../../shared/features/digging/dig-rules.ts';
import { tilesSplitBy } from '../../../shared/features/digging/splitting.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { distance, distanceToTile, type Heading, headingOf, length, type Point } from '../../../shared/hex/plane.ts';
import { centreX, centreY, NO_TILE, stepsBetween, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import { type Input, STILL, Use } from '../../../shared/protocol/input.ts';
import type { Terrain } from '../../../shared/terrain/terrain.ts';
import type { Aim, AimAssist } from '../../engine/input/controller.ts';
import { type Intent, isPushed } from '../../engine/input/intent.ts';
import { sessionState } from '../../engine/session-state.ts';
import { CutGuide } from './cut-guide.ts';
import { nextOnRim, type RimMove } from './rim.ts';

/**
 * A stick that turns by less than about 50 degrees, or a mouse that moves by only a few pixels, counts as unchanged.
 */
const SAME_WAY = 0.64;
const SAME_PLACE_PIXELS = 70;
/** With an enemy this near, the player keeps control of walking and aiming. */
const THREAT_RANGE = 3 * TILE_SIZE;
/** Pointing at a lode from further off than this does not select it. */
const POINTING_STEPS = 6;

function isSameWay(a: Point, b: Point): boolean {
  return a.x * b.x + a.y * b.y >= SAME_WAY * length(a.x, a.y) * length(b.x, b.y) && isPushed(a) === isPushed(b);
}

function isSameAim(before: Intent, now: Intent): boolean {
  if (before.pointer && now.pointer) return distance(before.pointer, now.pointer) < SAME_PLACE_PIXELS;
  return isSameWay(before.aim, now.aim);
}

function isThreatened({ enemies, me }: GameView): boolean {
  return [...enemies.values()].some(({ isBuried, to }) => !isBuried && distanceToTile(me, to) < THREAT_RANGE);
}

/**
 * An aim assist: holding dig on a lode walks the digger round it, digging its ring. This lasts while the controls are
 * held as they were, so any new push of a stick or move of the mouse gives control back.
 */
export class RimFollower implements AimAssist {
  readonly guide = new CutGuide();
  private grip?: { lode: Tile; intent: Intent };
  private target = NO_TILE;

  /** Changes `aim` and `input` while a rim is followed. */
  steer(view: GameView, intent: Intent, aim: Aim, input: Input, isAllowed: boolean): void {
    const { terrain, me } = view;
    const { guide } = this;
    const here = tileUnder(me.x, me.y);
    const isSwinging = input.use === Use.swing && isAllowed;
    const isStill = (walk: Point): boolean => !isPushed(intent.walk) || isSameWay(walk, intent.walk);
    if (this.grip && !(isSwinging && isSameAim(this.grip.intent, intent) && isStill(this.grip.intent.walk)))
      this.grip = undefined;

    const struck = this.lodeStruck(terrain, aim);
    const isPointedAt = stepsBetween(here, aim.pointed) <= POINTING_STEPS && !terrain.loose.has(aim.pointed);
    const pointed = isPointedAt && intent.pointer ? lodeOf(terrain, aim.pointed) : NO_TILE;
    const meant = this.grip?.lode ?? (struck === NO_TILE ? pointed : struck);
    guide.update(view, meant, aim.tile);
    const toDig = meant === NO_TILE || !isSwinging ? undefined : guide.ring?.toDig;
    const keepsTarget = this.grip !== undefined || isInReach(statsOf(view.catalog, me), me, this.target);
    const move = toDig && nextOnRim(terrain, here, toDig, keepsTarget ? this.target : NO_TILE);
    if (move === undefined || guide.ring?.lode !== meant) {
      this.grip = undefined;
      return;
    }
    const isFighting = isThreatened(view);
    if (isFighting && struck === NO_TILE) return;
    this.follow(view, move, aim, input);
    const toLode = { x: centreX(meant) - me.x, y: centreY(meant) - me.y };
    // A player who walks in another direction than the lode's is not steered.
    if (isFighting || !(this.grip || isStill(toLode))) return;
    this.grip ??= { lode: meant, intent };
    const toward = (tile: Tile): Heading => headingOf(centreX(tile) - me.x, centreY(tile) - me.y);
    input.move = move.via === NO_TILE ? STILL : toward(move.via);
    input.facing = toward(move.target);
  }

  private follow(view: GameView, { target, via }: RimMove, aim: Aim, input: Input): void {
    const stats = statsOf(view.catalog, view.me);
    const verdict = judgeDig(view, view.me, stats, target);
    // A blow from afar can split along the grain and through the piece. From the ring it mostly runs along the ring.
    const waits =
      verdict.ok &&
      via !== NO_TILE &&
      tilesSplitBy(view, view.me, stats, target, verdict.material).some((tile) => this.guide.ring?.piece.has(tile));
    this.target = target;
    input.target = verdict.ok && !waits ? target : NO_TILE;
    Object.assign(aim, { tile: input.target, verdict: input.target === NO_TILE ? undefined : verdict });
  }

  /** The lode that a swing would chip, or whose piece it would bite into unless the mouse picks that very tile. */
  private lodeStruck(terrain: Terrain, { tile, isPicked }: Aim): Tile {
    if (tile === NO_TILE || terrain.loose.has(tile)) return NO_TILE;
    const { ring } = this.guide;
    const lode = lodeOf(terrain, tile);
    return ring?.piece.has(tile) && (lode !== NO_TILE || tile === ring.lode || !isPicked) ? ring.lode : lode;
  }
}

export const rimFollowerOf = sessionState(() => new RimFollower());
