import { itemName } from '../../../shared/content/catalog.ts';
import type { Band } from '../../../shared/content/terrain-schema.ts';
import { type Cost, shortfall } from '../../../shared/game/costs.ts';
import { richestBand } from '../../../shared/game/goal.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { tileUnder } from '../../../shared/hex/tile.ts';
import type { Items } from '../../../shared/state/codecs.ts';

/** Where to get the first thing that these purses lack of a cost. Undefined if they cover it. */
export function shortfallHint(view: GameView, cost: Cost, purses: readonly Items[]): string | undefined {
  const [item] = Object.keys(shortfall(cost, purses) ?? {});
  if (item === undefined) return undefined;
  const name = itemName(view.catalog, item);
  if (view.stash.has(item) && !purses.includes(view.stash))
    return `The stash has ${name}, and pays wherever the wick's light reaches.`;
  const materials = view.catalog.content.materials.filter((material) => material.item === item);
  const holds = (sources: readonly { material: string }[]): boolean =>
    sources.some(({ material }) => materials.some(({ id }) => id === material));
  const task = ({ lodes }: Band): string => `${holds(lodes) ? 'Cut lodes of' : 'Dig for'} ${name}.`;
  // Fuel is needed by the handful, which is worth no climb to a richer band.
  const local = view.terrain.generator.bandAt(tileUnder(view.me.x, view.me.y));
  if (item in view.catalog.balance.wick.fuel && holds([...local.lodes, ...local.inclusions]))
    return `${task(local)} There is some here in the ${local.name}.`;
  const band = richestBand(view, item);
  if (band !== undefined)
    return `${task(band)} It is richest in the ${band.name}, at depth ${band.firstRow} to ${band.lastRow}.`;
  const source = materials.find(({ kind }) => kind === 'tree' || kind === 'boulder');
  return source === undefined ? '' : `Break a ${source.name.toLowerCase()} near camp for ${name}.`;
}
