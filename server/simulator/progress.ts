import { type Cost, shortfall } from '../../shared/game/costs.ts';
import { type Goal, nextGoal, richestBand } from '../../shared/game/goal.ts';
import { TICKS_PER_SECOND, ticksIn } from '../../shared/game/time.ts';
import type { GameView } from '../../shared/game/view.ts';
import { rowOf } from '../../shared/hex/tile.ts';
import { materialsByBand } from '../content/obtainable.ts';

/** The crew is stuck when no bot has come nearer to a goal for this long. */
const STALL_MINUTES = 20;

export interface Stall {
  sinceMinute: number;
  /** The items that the bots are short of. It is empty when they have all that their goal costs. */
  lacks: Record<string, number>;
  /** In words, a line for each goal that the bots have. */
  reasons: string[];
}

function nameOf({ terrain }: GameView, goal: Goal): string {
  if (goal.type === 'won') return 'win';
  if (goal.type !== 'lantern') return `${goal.type === 'pick' ? 'craft' : 'repair'} ${goal.tool.id}`;
  const { hubs, heart } = terrain.generator.level;
  return `light the ${goal.hub === heart ? 'Heart' : 'lantern'} in row ${rowOf(hubs[goal.hub].tile)}`;
}

function missingFor({ me, stash }: GameView, goal: Goal): Cost {
  return goal.type === 'won' ? {} : (shortfall(goal.cost, [me.bag, stash]) ?? {});
}

function totalOf(cost: Cost): number {
  return Object.values(cost).reduce((sum, count) => sum + count, 0);
}

/** Where an item is dug, and whether this bot's pick can. */
function sourceOf(view: GameView, item: string): string {
  const { content } = view.catalog;
  const bands = materialsByBand(content);
  const ores = content.materials.filter((material) => material.item === item);
  const band = content.layers.find((_, index) => ores.some(({ id }) => bands[index].includes(id)));
  if (band === undefined) return 'in no band';
  const isInReach = richestBand(view, item) !== undefined;
  return `from row ${band.firstRow}${isInReach ? '' : `, beyond ${view.me.tool || 'bare hands'}`}`;
}

/** Follows how near the bots have come to each goal. */
export class Progress {
  /** For each bot and goal, the fewest items that it has been short of. */
  private readonly bests = new Map<string, number>();
  private lastTick = 0;

  /** Returns the stall, once the bots have made no progress for too long. */
  watch(tick: number, views: GameView[]): Stall | undefined {
    for (const view of views) {
      const goal = nextGoal(view);
      const key = `${view.me.id} ${nameOf(view, goal)}`;
      const missing = totalOf(missingFor(view, goal));
      if (missing >= (this.bests.get(key) ?? Infinity)) continue;
      this.bests.set(key, missing);
      this.lastTick = tick;
    }
    return tick - this.lastTick < ticksIn(STALL_MINUTES * 60) ? undefined : this.stall(views);
  }

  /** Describes the stall. For each goal, it reports on the bot that is nearest to it. */
  private stall(views: GameView[]): Stall {
    const bots = views.map((view) => ({
      view,
      goal: nameOf(view, nextGoal(view)),
      missing: missingFor(view, nextGoal(view)),
    }));
    bots.sort((a, b) => totalOf(a.missing) - totalOf(b.missing));
    const nearest = bots.filter(({ goal }, index) => bots.findIndex((bot) => bot.goal === goal) === index);
    const reasons = nearest.map(({ view, goal, missing }) => {
      const items = Object.entries(missing).map(([item, count]) => `${count} ${item} (${sourceOf(view, item)})`);
      return items.length > 0
        ? `to ${goal} they lack ${items.join(', ')}`
        : `to ${goal} they lack nothing, but cannot get there or win the fight`;
    });
    return {
      sinceMinute: Math.round(this.lastTick / TICKS_PER_SECOND / 60),
      lacks: Object.assign({}, ...nearest.map(({ missing }) => missing)),
      reasons,
    };
  }
}
