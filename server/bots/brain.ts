import { bestOwnedTool } from '../../shared/features/digging/dig-rules.ts';
import { REVIVE_RANGE } from '../../shared/features/falling/state.ts';
import { bestFood } from '../../shared/features/health/food.ts';
import { KINDLE_RANGE } from '../../shared/features/lanterns/terms.ts';
import { CAMP_HAVEN, havenAt, havenTile, nearestHaven } from '../../shared/features/travel/havens.ts';
import { type Cost, pursesOf, shortfall } from '../../shared/game/costs.ts';
import { type Goal, nextGoal, richestBand } from '../../shared/game/goal.ts';
import type { GameView } from '../../shared/game/view.ts';
import { centreOf, distance, distanceToTile } from '../../shared/hex/plane.ts';
import {
  NO_TILE,
  offsetsWithin,
  ROW_HEIGHT,
  rowOf,
  TILE_SIZE,
  type Tile,
  tileAtColumn,
  tileUnder,
} from '../../shared/hex/tile.ts';
import type { Action } from '../../shared/protocol/actions.ts';
import { Random } from '../../shared/worldgen/random.ts';
import type { Behaviour, Controls } from './behaviour.ts';
import { nearestEnemy, strikeAt } from './fighter.ts';
import { Navigator } from './navigator.ts';
import { Prospector } from './prospector.ts';

/** Time for an action's result to come back before the next is chosen. */
const ACTION_PAUSE_TICKS = 10;
/** A journey by haven has to save this much to be worth the recall. */
const DETOUR = 30 * TILE_SIZE;
const ESCAPES = offsetsWithin(9).slice(-54);

/** Plays the whole game as a plain, steady player would: it follows the goal on the screen, fights, and helps. */
export function playsToWin(seed: number): Behaviour {
  const brain = new Brain(new Random(seed));
  return (view, controls) => brain.think(view, controls);
}

class Brain {
  private readonly navigator = new Navigator();
  private readonly prospector: Prospector;
  private view!: GameView;
  private controls!: Controls;
  private ticks = 0;
  private mayActAt = 0;
  private goal: Goal = { type: 'won' };
  private escape = { tile: NO_TILE, untilTick: 0 };

  constructor(private readonly random: Random) {
    this.prospector = new Prospector(random);
  }

  think(view: GameView, controls: Controls): void {
    this.view = view;
    this.controls = controls;
    if (this.ticks++ % ACTION_PAUSE_TICKS === 0) {
      this.goal = nextGoal(view);
      this.keepFit();
    }
    if (view.me.hp === 0 || this.fight() || this.rescue() || view.me.recallTicks > 0) return;
    if (this.ticks < this.escape.untilTick) this.navigator.steer(view, controls.input, this.escape.tile);
    else if (this.goal.type === 'repair' || !(this.fetchGrave() || this.holdStand())) this.pursue(this.goal);
  }

  private act(action: Action): void {
    if (this.ticks < this.mayActAt) return;
    this.mayActAt = this.ticks + ACTION_PAUSE_TICKS;
    this.controls.act(action);
  }

  private canPay(cost: Cost): boolean {
    return shortfall(cost, pursesOf(this.view, this.view.me)) === undefined;
  }

  private keepFit(): void {
    const { me, catalog } = this.view;
    if (me.hp === 0) return;
    const missingHp = catalog.balance.player.hp - me.hp;
    const food = missingHp > me.hp ? bestFood(catalog, me.bag, missingHp) : undefined;
    const tool = bestOwnedTool(this.view);
    if (food !== undefined) this.act({ type: 'eat', item: food });
    else if (tool !== undefined && (me.picks.get(tool.id) ?? 0) < 20 && this.canPay(tool.repair)) {
      this.act({ type: 'repairPick', tool: tool.id });
    }
  }

  private fight(): boolean {
    const enemy = this.view.enemies.size > 0 ? nearestEnemy(this.view, this.view.stands.size > 0 ? 8 : 5) : undefined;
    if (enemy === undefined) return false;
    const { input } = this.controls;
    if (strikeAt(this.view, input, enemy) && enemy.kind.behaviour !== 'swarmer') {
      const { facing } = input;
      this.navigator.steer(this.view, input, enemy.to);
      input.facing = facing;
    }
    return true;
  }

  private rescue(): boolean {
    const { crew, me } = this.view;
    for (const mate of crew.values()) {
      if (mate.hp > 0 || distance(mate, me) > 14 * TILE_SIZE) continue;
      if (distance(mate, me) > 0.8 * REVIVE_RANGE) this.walkTo(tileUnder(mate.x, mate.y));
      else if (mate.reviveTicks === 0) this.act({ type: 'revive', player: mate.id });
      return true;
    }
    return false;
  }

  private fetchGrave(): boolean {
    const { graves, me } = this.view;
    const own = graves.size > 0 ? [...graves.values()].find(({ owner }) => owner === me.id) : undefined;
    if (own !== undefined) this.goTo(own.tile);
    return own !== undefined;
  }

  /** It joins a stand that it is near to, or that is for the very lantern that it is after. */
  private holdStand(): boolean {
    const { stands, terrain, me } = this.view;
    for (const [index, { stalled }] of stands) {
      const hub = terrain.generator.level.hubs[index];
      const isOwnAim = this.goal.type === 'lantern' && terrain.generator.level.hubs[this.goal.hub].band === hub.band;
      if (distance(me, hub) > (isOwnAim && stalled === 'empty' ? Infinity : 40 * TILE_SIZE)) continue;
      const straggler = stalled === 'smothered' ? nearestEnemy(this.view, 20, false) : undefined;
      if (straggler !== undefined) this.walkTo(straggler.to);
      else if (distance(me, hub) > 2 * TILE_SIZE) this.goTo(hub.tile);
      return true;
    }
    return false;
  }

  private pursue(goal: Goal): void {
    const { view } = this;
    const { me } = view;
    if (goal.type === 'won') {
      this.gather(Object.keys(view.catalog.content.lanterns.heart.fuel));
      return;
    }
    const missing = shortfall(goal.cost, goal.type === 'pick' ? [me.bag, view.stash] : [me.bag]);
    if (missing !== undefined) this.gather(Object.keys(missing));
    else if (goal.type === 'lantern') {
      const hub = view.terrain.generator.level.hubs[goal.hub];
      if (distance(me, hub) < 0.7 * KINDLE_RANGE && view.terrain.isOpen(hub.tile))
        this.act({ type: 'kindle', hub: goal.hub });
      else this.goTo(hub.tile);
    } else if (goal.type === 'pick') {
      const haven = havenTile(view, nearestHaven(view, me));
      if (havenAt(view, me) !== undefined) this.act({ type: 'craft', recipe: goal.recipe.id });
      else if (distanceToTile(me, haven) < 20 * TILE_SIZE) this.walkTo(haven);
      else this.act({ type: 'recall' });
    }
  }

  /** Goes after the first of these items, and takes any of them, and what repairs its pick, on the way. */
  private gather(items: string[]): void {
    const { view, prospector } = this;
    const { me } = view;
    const band = richestBand(view, items[0]);
    const spares = Object.keys(shortfall(bestOwnedTool(view)?.repair ?? {}, [me.bag]) ?? {});
    const source = prospector.spot(
      view,
      band === undefined ? items : [...items, ...spares],
      band === undefined && me.y < 0,
    );
    if (source !== NO_TILE) this.walkTo(source);
    else if (band === undefined) this.goTo(tileAtColumn(me.id % 2 === 0 ? 12 : -12, -8));
    else {
      const waypoint = prospector.roam(view, band);
      const isFarAbove = Math.abs(me.y / ROW_HEIGHT - rowOf(waypoint)) > 40;
      const havens = [...view.terrain.generator.level.hubs.keys()].filter(
        (hub) => havenAt(view, view.terrain.generator.level.hubs[hub]) === hub,
      );
      const gap = (haven: number): number => Math.abs(rowOf(havenTile(view, haven)) - rowOf(waypoint));
      const [best] = isFarAbove ? [CAMP_HAVEN, ...havens].sort((a, b) => gap(a) - gap(b)) : [];
      if (best !== undefined && gap(best) * ROW_HEIGHT + DETOUR < Math.abs(me.y - rowOf(waypoint) * ROW_HEIGHT))
        this.journeyTo(best);
      else this.walkTo(waypoint);
    }
  }

  /** By way of a haven, where that is much shorter. */
  private goTo(tile: Tile): void {
    const { view } = this;
    const haven = nearestHaven(view, centreOf(tile));
    const byHaven = distanceToTile(centreOf(havenTile(view, haven)), tile) + DETOUR;
    if (byHaven < distanceToTile(view.me, tile)) this.journeyTo(haven);
    else this.walkTo(tile);
  }

  private journeyTo(haven: number): void {
    if (havenAt(this.view, this.view.me) === undefined) this.act({ type: 'recall' });
    else this.act({ type: 'travel', to: haven === CAMP_HAVEN ? 'camp' : haven });
  }

  private walkTo(tile: Tile): void {
    const { me } = this.view;
    const here = tileUnder(me.x, me.y);
    if (this.navigator.steer(this.view, this.controls.input, tile) || here === tile) return;
    this.prospector.giveUp();
    this.escape = { tile: here + ESCAPES[this.random.between(0, ESCAPES.length - 1)], untilTick: this.ticks + 100 };
  }
}
