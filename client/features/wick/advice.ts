import { CAMP_HAVEN } from '../../../shared/features/travel/havens.ts';
import { distanceToTile } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import type { Advice, GoalOf } from '../../tables/goals.ts';
import type { Shell } from '../../ui/shell.ts';
import { shortfallHint } from '../../ui/shortfall-hint.ts';
import { listItems } from '../../ui/words.ts';
import { lanternMarker } from '../lanterns/marks.ts';
import { explainEnd, wickEnd } from './events.ts';
import { breakMarker, nearestBreaks } from './wick.tsx';

/** A break further off than this is somebody else's errand. */
const BREAK_RANGE = 40 * TILE_SIZE;

export function adviseBreak({ view }: Shell): Advice | undefined {
  const [tile] = nearestBreaks(view);
  if (tile === undefined || view.me.light === 'lit' || distanceToTile(view.me, tile) > BREAK_RANGE) return undefined;
  return {
    title: 'Relight the wick',
    hint: 'A torch is out, and all beyond it. Walk up to it.',
    markers: [breakMarker(tile)],
  };
}

function hintInTheDark(shell: Shell, flame: string): string {
  const { view } = shell;
  const { why } = wickEnd(shell.session);
  if (!view.me.laysWick)
    return `You are laying no torches. ${shell.withKey('Switch the wick on', 'wick')} in the light.`;
  if (why === 'flame-spent') return `The flame carries no further this way. Take a straighter one from ${flame}.`;
  return `${why === undefined ? 'You are in the dark' : `The wick ended: ${explainEnd(view, why)}`}. Lay it on from the last burning torch.`;
}

export function adviseWickToLantern(shell: Shell, { hub, from, cost }: GoalOf<'lantern'>): Advice {
  const { view } = shell;
  const { level, genesis } = view.terrain.generator;
  const purses = [view.me.bag, view.stash];
  const flame = from === CAMP_HAVEN ? 'camp' : `lantern ${from + 1}`;
  const lantern = hub === level.heart ? 'the Heart' : `lantern ${hub + 1}`;
  const band = genesis.layers[level.hubs[hub].band].name;
  const fuel = listItems(view.catalog, view.catalog.balance.wick.fuel);
  const onTheWay = `From ${flame}, dig to the marker in the ${band}. You set torches as you go, for ${fuel} each.`;
  return {
    title: `Carry the flame to ${lantern}`,
    hint: shortfallHint(view, cost, purses) ?? (view.me.light === 'lit' ? onTheWay : hintInTheDark(shell, flame)),
    price: { cost, purses },
    markers: [lanternMarker(view, hub, `Lantern ${hub + 1}`)],
  };
}
