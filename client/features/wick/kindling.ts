import { itemName } from '../../../shared/content/catalog.ts';
import { bandsBeforeHeart, guardianOf, KINDLE_RANGE, lanternTerms } from '../../../shared/features/lanterns/terms.ts';
import { isLit } from '../../../shared/features/wick/light.ts';
import { shortfall } from '../../../shared/game/costs.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { distance } from '../../../shared/hex/plane.ts';
import { offsetsWithin } from '../../../shared/hex/tile.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import type { Context } from '../../engine/context.ts';
import type { Prompt } from '../../engine/prompts.ts';

/** Kindling sets a torch this near to the lantern, so the light must have come as far. */
const BESIDE = offsetsWithin(2);

function whatIsMissing(view: GameView, hub: number): string | undefined {
  const { catalog, terrain, lanterns, me, stash } = view;
  const { level, genesis } = terrain.generator;
  const [band] = hub === level.heart ? bandsBeforeHeart(level, lanterns) : [];
  if (band !== undefined) return `Needs a lit lantern in the ${genesis.layers[band].name}`;
  const beside = BESIDE.map((step) => level.hubs[hub].tile + step);
  if (!beside.some((tile) => terrain.isOpen(tile) && isLit(view, tile))) return 'Needs the wick: no flame is near';
  const missing = shortfall(lanternTerms(catalog, level, hub).fuel, [me.bag, stash]);
  const [lacking] = Object.entries(missing ?? {});
  return lacking && `Needs ${lacking[1]} more ${itemName(catalog, lacking[0])}`;
}

export function kindlingPrompts(context: Context): Prompt[] {
  const { view } = context.session;
  const { terrain, catalog, me, lanterns } = view;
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
    guardian === undefined ? 'Light the lantern' : `Light it, and wake ${guardian.name.replace(/^The/, 'the')}`;
  return [{ press: 'interact', label, cost: lanternTerms(catalog, level, hub).fuel, run }];
}
