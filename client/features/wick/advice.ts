import { judgeKindling } from '../../../shared/features/lanterns/kindling.ts';
import { cavernName } from '../../../shared/features/lanterns/names.ts';
import { kindlingCost } from '../../../shared/features/lanterns/terms.ts';
import { CAMP_HAVEN, havenAt, nearestHaven } from '../../../shared/features/travel/havens.ts';
import { isLit } from '../../../shared/features/wick/light.ts';
import { distanceToTile } from '../../../shared/hex/plane.ts';
import { stepsBetween, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import type { Advice, GoalOf } from '../../engine/advice.ts';
import type { Context } from '../../engine/context.ts';
import { shortfallHint } from '../../engine/ui/shortfall-hint.ts';
import { listItems } from '../../engine/ui/words.ts';
import { lanternMarker } from '../lanterns/marks.ts';
import { explainEnd, wickEnd } from './events.ts';
import { breakMarker, nearestBreaks } from './wick.tsx';

/** The goal card ignores a break that is further off than this. */
const BREAK_RANGE = 40 * TILE_SIZE;

export function adviseBreak({ view }: Context): Advice | undefined {
  const [tile] = nearestBreaks(view);
  if (tile === undefined || view.me.light === 'lit' || distanceToTile(view.me, tile) > BREAK_RANGE) return undefined;
  const runner = [...view.crew.values()].find(({ errand, hp }) => errand === 'relight' && hp > 0);
  return {
    title: 'Relight the wick',
    hint: `A torch is out, and all beyond it. ${runner ? `${runner.name} is on the way there.` : 'Walk up to it.'}`,
    markers: [breakMarker(tile)],
  };
}

function hintInTheDark(context: Context, flame: string): string {
  const { view } = context;
  const { why } = wickEnd(context.session);
  if (!view.me.laysWick)
    return `You are laying no torches. ${context.withKey('Switch the wick on', 'wick')} in the light.`;
  if (why === 'flame-spent') return `The flame carries no further this way. Take a straighter one from ${flame}.`;
  return `${why === undefined ? 'You are in the dark' : `The wick ended: ${explainEnd(view, why)}`}. Set out again from a burning torch.`;
}

/** A margin, since kindling reaches two steps and `flameSteps` is rounded down. */
const SPARE_STEPS = 5;

/** A hint to travel to the flame that the wick must start from, for a player who is nearer to another haven. */
function hintToTravel(context: Context, flame: string): string {
  const travel = `${context.withKey('open the map', 'map')} and travel there`;
  return havenAt(context.view, context.view.me) === undefined
    ? `It starts from ${flame}. At camp or a lit lantern, ${travel}.`
    : `It starts from ${flame}: ${travel}.`;
}

function hintInTheLight(context: Context, { hub, from }: GoalOf<'lantern'>, flame: string): string {
  const { view } = context;
  const { level, genesis } = view.terrain.generator;
  const here = tileUnder(view.me.x, view.me.y);
  if (view.me.flameSteps + SPARE_STEPS < stepsBetween(here, level.hubs[hub].tile))
    return nearestHaven(view, view.me) === from
      ? `From here the flame falls short of it. Go straight from ${flame}.`
      : hintToTravel(context, flame);
  const band = genesis.layers[level.hubs[hub].band].name;
  const fuel = listItems(view.catalog, view.catalog.balance.wick.fuel);
  return `From ${flame}, dig to the marker in the ${band}. You set torches as you go, for ${fuel} each.`;
}

/**
 * Advice to kindle the lantern of the cavern that the player is in, if they could, even if it is not the next on the
 * way.
 */
function adviseKindling(context: Context, next: number): Advice | undefined {
  const { view } = context;
  const { me, terrain } = view;
  const hub = terrain.generator.zones.hubAt(me.x, me.y);
  if (hub < 0) return undefined;
  const { x, y, tile } = terrain.generator.level.hubs[hub];
  const carries = me.lampUntilTick === 0 && me.laysWick && me.flameSteps >= stepsBetween(tileUnder(me.x, me.y), tile);
  const hasFlame = (beside: Tile[]): boolean =>
    carries || beside.some((each) => terrain.isOpen(each) && isLit(view, each));
  if (judgeKindling(view, { ...me, x, y }, hub, hasFlame) !== undefined) return undefined;
  const name = cavernName(terrain, hub);
  const onward = hub === next ? '' : ` Or go on to ${cavernName(terrain, next)}.`;
  return {
    title: `Light ${name}`,
    hint: `Walk up to its lantern and ${context.withKey('kindle it', 'interact')}.${onward}`,
    price: { cost: kindlingCost(view, hub), purses: [me.bag, view.stash] },
    markers: [lanternMarker(view, hub, name)],
  };
}

export function adviseWickToLantern(context: Context, goal: GoalOf<'lantern'>): Advice {
  const { view } = context;
  const { hub, from, cost } = goal;
  const atHand = adviseKindling(context, hub);
  if (atHand !== undefined) return atHand;
  const purses = [view.me.bag, view.stash];
  const flame = from === CAMP_HAVEN ? 'camp' : cavernName(view.terrain, from);
  const lantern = cavernName(view.terrain, hub);
  const onTheWay = view.me.lampUntilTick === 0 ? hintInTheLight(context, goal, flame) : hintInTheDark(context, flame);
  return {
    title: `Carry the flame to ${lantern}`,
    hint: shortfallHint(view, cost, purses) ?? onTheWay,
    price: { cost, purses },
    markers: [lanternMarker(view, hub, lantern)],
  };
}
