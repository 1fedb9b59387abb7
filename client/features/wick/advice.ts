import { cavernName } from '../../../shared/features/lanterns/names.ts';
import { CAMP_HAVEN } from '../../../shared/features/travel/havens.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { distanceToTile } from '../../../shared/hex/plane.ts';
import { stepsBetween, TILE_SIZE, tileUnder } from '../../../shared/hex/tile.ts';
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
  return {
    title: 'Relight the wick',
    hint: 'A torch is out, and all beyond it. Walk up to it.',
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

/** Kindling reaches two steps, and the flame's steps are told rounded down. */
const SPARE_STEPS = 5;

function hintInTheLight(view: GameView, hub: number, flame: string): string {
  const { level, genesis } = view.terrain.generator;
  const here = tileUnder(view.me.x, view.me.y);
  if (view.me.flameSteps + SPARE_STEPS < stepsBetween(here, level.hubs[hub].tile))
    return `From here the flame falls short of it. Go straight from ${flame}.`;
  const band = genesis.layers[level.hubs[hub].band].name;
  const fuel = listItems(view.catalog, view.catalog.balance.wick.fuel);
  return `From ${flame}, dig to the marker in the ${band}. You set torches as you go, for ${fuel} each.`;
}

export function adviseWickToLantern(context: Context, { hub, from, cost }: GoalOf<'lantern'>): Advice {
  const { view } = context;
  const purses = [view.me.bag, view.stash];
  const flame = from === CAMP_HAVEN ? 'camp' : cavernName(view.terrain, from);
  const lantern = cavernName(view.terrain, hub);
  const onTheWay = view.me.lampUntilTick === 0 ? hintInTheLight(view, hub, flame) : hintInTheDark(context, flame);
  return {
    title: `Carry the flame to ${lantern}`,
    hint: shortfallHint(view, cost, purses) ?? onTheWay,
    price: { cost, purses },
    markers: [lanternMarker(view, hub, lantern)],
  };
}
