import { isInReach, isInSight, judgeDig } from '../../../shared/features/digging/dig-rules.ts';
import type { Crewmate } from '../../../shared/game/player.ts';
import { centreOf, distance, distanceToTile, headingOf, type Point } from '../../../shared/hex/plane.ts';
import { centreX, centreY, NEIGHBOURS, NO_TILE, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import { CRACK_STAGES } from '../../../shared/terrain/terrain.ts';
import type { BotBody } from '../bot-body.ts';
import { aimAt } from './people.ts';

/** A companion stops this near to its leader, and steps aside when it is nearer than the next constant. */
const NEAR = 3.2 * TILE_SIZE;
const UNDERFOOT = 0.7 * TILE_SIZE;
/** Nearer than this, two figures overlap on the screen. A companion comes so near only to help with a tile. */
const ELBOW_ROOM = 1.4 * TILE_SIZE;
/** A companion is in the way within about 40 degrees of where its leader faces. */
const IN_FRONT = 0.75;
const SPOT_STEPS = 2;
const LOOK_TICKS = 4;

/** Keeps near the leader and out of their way, and lends a hand with the tile that they dig. */
export class Escort {
  /** Where the companion is going, or `NO_TILE` while it is well placed. */
  private spot: Tile = NO_TILE;

  constructor(private readonly bot: BotBody) {}

  /** `struck` is the tile that the leader has just been digging, or `NO_TILE`. */
  accompany(leader: Crewmate, struck: Tile): void {
    const { bot } = this;
    const { view, input } = bot;
    if (bot.isEvery(LOOK_TICKS))
      this.spot = this.faultOf(view.me, leader, struck) === 0 ? NO_TILE : this.bestSpot(leader, struck);
    if (this.spot === NO_TILE) input.facing = headingOf(leader.x - view.me.x, leader.y - view.me.y);
    else if (this.spot !== bot.here) bot.walkTo(this.spot);
    else if (bot.tilesTo(this.spot) > 0.2)
      input.move = headingOf(centreX(this.spot) - view.me.x, centreY(this.spot) - view.me.y);
    if (struck !== NO_TILE && input.use === Use.none) this.lendAHand(struck);
  }

  /** Helps to dig a tile, but stops short of the last blow, so that the leader gets what it holds. */
  private lendAHand(tile: Tile): void {
    const { view, stats, input } = this.bot;
    const verdict = judgeDig(view, view.me, stats, tile);
    const leastLeft = 1 - view.terrain.crackStageAt(tile) / CRACK_STAGES;
    const helpers = [...view.crew.values()].filter(({ isCompanion }) => isCompanion).length;
    if (!verdict.ok || leastLeft * verdict.ticks <= helpers + 0.01) return;
    input.facing = headingOf(centreX(tile) - view.me.x, centreY(tile) - view.me.y);
    input.use = Use.swing;
    input.target = tile;
  }

  /** How bad a place is to stand in. Zero is a good one. */
  private faultOf(at: Point, leader: Crewmate, struck: Tile): number {
    const { view, stats } = this.bot;
    const gap = distance(at, leader);
    let fault = 0;
    if (gap > NEAR || !isInSight(view.terrain, at, leader)) fault += 3;
    if (aimAt(leader, at) > IN_FRONT) fault += 8;
    if (struck === NO_TILE ? gap < ELBOW_ROOM : !isInReach(stats, at, struck)) fault += 3;
    for (const mate of view.crew.values()) {
      const givesWay = !mate.isCompanion || mate.id > view.me.id;
      if (givesWay && distance(at, mate) < UNDERFOOT) fault += 6;
    }
    return fault;
  }

  /** The best of the open tiles that are a short walk from the leader. */
  private bestSpot(leader: Crewmate, struck: Tile): Tile {
    const { terrain, me } = this.bot.view;
    const start = tileUnder(leader.x, leader.y);
    const steps = new Map([[start, 0]]);
    let [best, least] = [start, Infinity];
    for (const [tile, far] of steps) {
      const score = this.faultOf(centreOf(tile), leader, struck) + distanceToTile(me, tile) / TILE_SIZE / 2;
      if (score < least) [best, least] = [tile, score];
      for (const step of far < SPOT_STEPS ? NEIGHBOURS : [])
        if (terrain.isOpen(tile + step) && !steps.has(tile + step)) steps.set(tile + step, far + 1);
    }
    return best;
  }
}
