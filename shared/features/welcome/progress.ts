import { type Descent, needsBetterPick, nextLantern } from '../../game/goal.ts';
import type { GameView } from '../../game/view.ts';
import { counted } from '../../wording.ts';
import { Lantern } from '../../zones/zone-grid.ts';
import { toolAfter } from '../crafting/recipes.ts';
import { cavernName } from '../lanterns/names.ts';

export function lanternsLit({ lanterns }: Pick<GameView, 'lanterns'>): number {
  return Array.from(lanterns).filter((state) => state === Lantern.lit).length;
}

function nextStep(view: Descent): string {
  const { catalog, terrain, status } = view;
  const { hub } = nextLantern(view);
  const owned = [...catalog.tools.values()].findLast(({ id }) => status.picks.includes(id));
  const tool = needsBetterPick(view, hub, owned) ? toolAfter(catalog, owned) : undefined;
  return tool === undefined ? `light ${cavernName(terrain, hub)}` : `craft the ${tool.name}`;
}

/** The crew's progress in one line, for a player who comes back to the world. */
export function describeProgress(view: Descent): string {
  const { generator } = view.terrain;
  const lit = lanternsLit(view);
  const lanterns = lit === 0 ? 'no lantern' : counted(lit, 'lantern');
  if (view.lanterns[generator.level.heart] === Lantern.lit) return `Won, with ${lanterns} lit.`;
  return `Down to the ${generator.bandAt(view.status.digFront).name}, with ${lanterns} lit. Next: ${nextStep(view)}.`;
}
