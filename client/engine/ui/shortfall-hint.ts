import { itemName } from '../../../shared/content/catalog.ts';
import { type Cost, shortfall } from '../../../shared/game/costs.ts';
import { richestBand } from '../../../shared/game/goal.ts';
import type { GameView } from '../../../shared/game/view.ts';
import type { Items } from '../../../shared/state/codecs.ts';

/** Where to get the first thing that these purses lack of a cost. Undefined if they cover it. */
export function shortfallHint(view: GameView, cost: Cost, purses: readonly Items[]): string | undefined {
  const [item] = Object.keys(shortfall(cost, purses) ?? {});
  if (item === undefined) return undefined;
  const name = itemName(view.catalog, item);
  if (view.stash.has(item) && !purses.includes(view.stash))
    return `The stash has ${name}, and pays wherever the wick's light reaches.`;
  const materials = view.catalog.content.materials.filter((material) => material.item === item);
  const band = richestBand(view, item);
  if (band !== undefined) {
    const liesInLodes = band.lodes.some(({ material }) => materials.some(({ id }) => id === material));
    return `${liesInLodes ? 'Cut lodes of' : 'Dig for'} ${name}. It is richest in the ${band.name}, at depth ${band.firstRow} to ${band.lastRow}.`;
  }
  const source = materials.find(({ kind }) => kind === 'tree' || kind === 'boulder');
  return source === undefined ? '' : `Break a ${source.name.toLowerCase()} near camp for ${name}.`;
}
