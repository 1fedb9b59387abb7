import { itemName } from '../../../shared/content/catalog.ts';
import { judgeKindling } from '../../../shared/features/lanterns/kindling.ts';
import type { Scene } from '../../../shared/features/lanterns/state.ts';
import { guardianOf, KINDLE_RANGE, kindlingCost, sceneOf } from '../../../shared/features/lanterns/terms.ts';
import { isLit } from '../../../shared/features/wick/light.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { distance } from '../../../shared/hex/plane.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import type { Context } from '../../engine/context.ts';
import type { Prompt } from '../../engine/prompts.ts';

const LABELS: Record<Scene, string> = {
  stand: 'Light the lantern: a stand',
  nest: 'Light the lantern: a nest',
  rockfall: 'Light the lantern',
};

function whatIsMissing(view: GameView, hub: number): string | undefined {
  const { catalog, terrain } = view;
  const refusal = judgeKindling(view, view.me, hub, (beside) =>
    beside.some((tile) => terrain.isOpen(tile) && isLit(view, tile)),
  );
  if (refusal?.reason === 'heart-locked')
    return `Needs a lit lantern in the ${terrain.generator.genesis.layers[refusal.bands[0]].name}`;
  if (refusal?.reason === 'stand-under-way') return 'Win the other stand first';
  if (refusal?.reason === 'no-flame') return 'Needs the wick: no flame is near';
  const [lacking] = refusal?.reason === 'missing' ? Object.entries(refusal.items) : [];
  return lacking && `Needs ${lacking[1]} more ${itemName(catalog, lacking[0])}`;
}

export function kindlingPrompts(context: Context): Prompt[] {
  const { view } = context.session;
  const { terrain, me, lanterns } = view;
  const { level } = terrain.generator;
  const hub = level.hubs.findIndex(
    (place, index) =>
      lanterns[index] === Lantern.dark && distance(me, place) <= KINDLE_RANGE && terrain.isOpen(place.tile),
  );
  if (hub < 0) return [];
  const run = (): void => context.act({ type: 'kindle', hub });
  const missing = whatIsMissing(view, hub);
  if (missing !== undefined) return [{ press: 'interact', label: missing, run }];
  const guardian = guardianOf(view, hub);
  const label =
    guardian === undefined ? LABELS[sceneOf(view, hub)] : `Light it, and wake ${guardian.name.replace(/^The/, 'the')}`;
  return [{ press: 'interact', label, cost: kindlingCost(view, hub), run }];
}
