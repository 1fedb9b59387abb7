import { CAMP_HAVEN, havenAt, havenTile, nearestHaven } from '../../../shared/features/travel/havens.ts';
import { type Cost, pursesOf, shortfall } from '../../../shared/game/costs.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf } from '../../../shared/hex/plane.ts';
import { offsetsWithin, tileUnder } from '../../../shared/hex/tile.ts';
import { CAMP } from '../../../shared/worldgen/camp.ts';
import type { Advice, GoalOf } from '../../engine/advice.ts';
import type { Context } from '../../engine/context.ts';
import type { Marker } from '../../engine/drawing/labels.ts';
import { shortfallHint } from '../../engine/ui/shortfall-hint.ts';

const IN_SIGHT = offsetsWithin(20);

/** The nearest tree or boulder for each missing item that one gives. */
function sourceMarkers({ terrain, me }: GameView, missing: Cost): Marker[] {
  const here = tileUnder(me.x, me.y);
  return terrain.materials.flatMap((material) => {
    if ((material?.kind !== 'tree' && material?.kind !== 'boulder') || !((material.item ?? '') in missing)) return [];
    const offset = IN_SIGHT.find((step) => terrain.materialAt(here + step) === material);
    if (offset === undefined) return [];
    const height = material.kind === 'tree' ? 78 : 44;
    return {
      key: material.id,
      at: centreOf(here + offset),
      height,
      text: material.name,
      colour: '#ffd27a',
      pointsFromAfar: true,
    };
  });
}

function havenMarker(view: GameView): Marker {
  const haven = nearestHaven(view, view.me);
  const at = haven === CAMP_HAVEN ? CAMP : centreOf(havenTile(view, haven));
  return { key: 'haven', at, height: 70, text: 'Craft here', colour: '#ffd27a', pointsFromAfar: true };
}

export function advisePick(context: Context, { tool, cost }: GoalOf<'pick'>): Advice {
  const { view } = context;
  // A pick is crafted at a haven, where the stash pays too.
  const purses = [view.me.bag, view.stash];
  const missing = shortfall(cost, purses);
  const owner = view.crew.size > 1 ? "the crew's" : /^[aeiou]/i.test(tool.name) ? 'an' : 'a';
  const card = { title: `Craft ${owner} ${tool.name}`, price: { cost, purses } };
  if (missing !== undefined)
    return { ...card, hint: shortfallHint(view, cost, purses) ?? '', markers: sourceMarkers(view, missing) };
  if (havenAt(view, view.me) !== undefined)
    return { ...card, hint: `${context.withKey('Open your bag', 'bag')} and craft it.` };
  return {
    ...card,
    hint: `Go to camp or a lit lantern, or ${context.withKey('recall', 'recall')}.`,
    markers: [havenMarker(view)],
  };
}

export function adviseRepair(context: Context, { tool, cost }: GoalOf<'repair'>): Advice {
  const { view } = context;
  const purses = pursesOf(view, view.me);
  const mends = 'It mends by itself at camp or a lit lantern.';
  const key = context.promptKey('repair pick');
  const hint =
    shortfall(cost, purses) === undefined
      ? `Repair it ${key === '' ? 'in your bag' : `now (${key})`}. ${mends}`
      : mends;
  return { title: `Repair your ${tool.name}`, hint, price: { cost, purses } };
}
