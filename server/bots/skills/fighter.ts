import { isInSight } from '../../../shared/features/digging/dig-rules.ts';
import { type Enemy, enemyPosition } from '../../../shared/features/enemies/state.ts';
import { weaponOf } from '../../../shared/features/shots/weapons.ts';
import { centreOf, distance, distanceToTile, headingOf, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import type { Hub } from '../../../shared/worldgen/level.ts';
import type { BotBody } from '../bot-body.ts';

const NOTICE_TILES = 6;
/** The bot goes this far to help a crewmate. */
const HELP_TILES = 10;
/** In a stand, the bot watches this far beyond the cavern's rim. */
const RIM_TILES = 6;
/** An enemy at the lantern seems this much nearer. */
const LANTERN_TILES = 7;
/** A guardian seems this much further, so that its retinue is dealt with first. */
const GUARDIAN_TILES = 4;
/** A shot from nearer than this would delay a blow. */
const SLING_TILES = 3.5;

const at: Point = { x: 0, y: 0 };

/** Chooses an enemy, closes with it, and strikes or shoots. */
export class Fighter {
  private target?: Enemy;
  private nearest?: Enemy;

  constructor(private readonly bot: BotBody) {}

  /** Call in each tick, with the cavern that the bot is defending, if any. */
  watch(cavern: Hub | undefined): void {
    const { bot } = this;
    const { view } = bot;
    const isGone = this.target !== undefined && !view.enemies.has(this.target.id);
    if (!isGone && !bot.isEvery(bot.reactionTicks)) return;
    this.target = undefined;
    this.nearest = undefined;
    let [leastScore, leastTiles] = [Infinity, SLING_TILES];
    for (const enemy of view.enemies.values()) {
      if (enemy.isBuried || enemy.kind.hurtBy === 'cuts') continue;
      const tiles = bot.tilesTo(enemy.to);
      const score = cavern === undefined ? this.scoreOnTheWay(enemy, tiles) : this.scoreInStand(enemy, tiles, cavern);
      if (score < leastScore) [this.target, leastScore] = [enemy, score];
      if (tiles < leastTiles) [this.nearest, leastTiles] = [enemy, tiles];
    }
  }

  get hasTarget(): boolean {
    return this.target !== undefined;
  }

  /** Whether the target is the stand's guardian, in which case the bot is free to do what makes it vulnerable. */
  get isAfterGuardian(): boolean {
    return this.target !== undefined && this.target.kind.hurtBy !== 'anything';
  }

  /** Walks up to the target. False if there is none. */
  engage(): boolean {
    const { target, bot } = this;
    if (target === undefined) return false;
    const { view, input, stats } = bot;
    enemyPosition(target, view.tick, at);
    const tiles = distance(view.me, at) / TILE_SIZE;
    const isClear = tiles < HELP_TILES && isInSight(view.terrain, view.me, at);
    if (!isClear || tiles > stats.swingTiles + target.kind.size / 4 - 0.2) bot.walkTo(target.to);
    if (isClear && tiles > SLING_TILES && this.canShoot(tiles)) {
      input.facing = headingOf(at.x - view.me.x, at.y - view.me.y);
      input.use = Use.shoot;
    }
    return true;
  }

  /** Swings at an enemy in reach, whatever else the bot is doing. */
  strike(): void {
    const { view, input, stats } = this.bot;
    for (const enemy of this.nearest === undefined ? [] : [this.target, this.nearest]) {
      if (enemy === undefined || !view.enemies.has(enemy.id)) continue;
      enemyPosition(enemy, view.tick, at);
      if (distance(view.me, at) > (stats.swingTiles + enemy.kind.size / 4 + 0.3) * TILE_SIZE) continue;
      input.facing = headingOf(at.x - view.me.x, at.y - view.me.y);
      input.use = Use.swing;
      return;
    }
  }

  private canShoot(tiles: number): boolean {
    const { view, habits } = this.bot;
    const weapon = habits.usesSling ? weaponOf(view.catalog, view.me) : undefined;
    return weapon !== undefined && tiles < weapon.rangeTiles && view.me.bag.has(weapon.ammo);
  }

  private scoreOnTheWay(enemy: Enemy, tiles: number): number {
    const { view, habits } = this.bot;
    const isAtMate = (): boolean =>
      [...view.crew.values()].some((mate) => distanceToTile(mate, enemy.to) < SLING_TILES * TILE_SIZE);
    if (tiles < NOTICE_TILES && isInSight(view.terrain, view.me, centreOf(enemy.to))) return tiles;
    return habits.keepsNear && tiles < HELP_TILES && !this.bot.isNearestTo(enemy.to) && isAtMate() ? tiles : Infinity;
  }

  private scoreInStand(enemy: Enemy, tiles: number, cavern: Hub): number {
    const fromLantern = distanceToTile(cavern, enemy.to) / TILE_SIZE;
    const isBeyondRim = fromLantern > cavern.r / TILE_SIZE + RIM_TILES;
    // A gallery has no room to dodge a guardian in.
    if (enemy.kind.hurtBy !== 'anything') return isBeyondRim ? Infinity : tiles + GUARDIAN_TILES;
    if (isBeyondRim) return this.scoreOnTheWay(enemy, tiles);
    return fromLantern < 2.5 ? tiles - LANTERN_TILES : tiles;
  }
}
