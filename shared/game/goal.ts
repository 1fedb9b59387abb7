import type { Band } from '../content/terrain-schema.ts';
import type { Recipe } from '../features/crafting/content.ts';
import { priceOf, toolAfter } from '../features/crafting/recipes.ts';
import type { Tool } from '../features/digging/content.ts';
import { bestOwnedTool, pickBreaks } from '../features/digging/dig-rules.ts';
import { bandsBeforeHeart, hasEmber, kindlingCost } from '../features/lanterns/terms.ts';
import { CAMP_HAVEN, type Haven, havenAt, havenTile } from '../features/travel/havens.ts';
import { flameReachOf } from '../features/wick/reach.ts';
import { distance, type Point } from '../hex/plane.ts';
import { stepsBetween } from '../hex/tile.ts';
import { Lantern } from '../zones/zone-grid.ts';
import { type Cost, shortfall } from './costs.ts';
import type { GameView } from './view.ts';

/** The next step toward the Heart. The screen shows it, and the bots follow it. */
export type Goal =
  | { type: 'repair'; tool: Tool; cost: Cost }
  | { type: 'pick'; tool: Tool; recipe: Recipe; cost: Cost }
  /** `from` is the haven whose flame reaches it. */
  | { type: 'lantern'; hub: number; from: Haven; cost: Cost }
  | { type: 'won' };

/** The nearest unlit hub for which `accepts` is true, or -1. */
export function nearestDarkHub(
  { terrain, lanterns }: GameView,
  to: Point,
  accepts: (hub: number) => boolean = () => true,
): number {
  const { hubs } = terrain.generator.level;
  const dark = [...hubs.keys()].filter((hub) => lanterns[hub] !== Lantern.lit && accepts(hub));
  return dark.sort((a, b) => distance(hubs[a], to) - distance(hubs[b], to))[0] ?? -1;
}

/** The parts of a view that decide the way to the Heart. They are the same for every player. */
export type Descent = Pick<GameView, 'catalog' | 'terrain' | 'lanterns' | 'status'>;

/** The lanterns to light, in order, to carry a flame to a hub, and the haven that it starts from. */
interface Route {
  from: Haven;
  hubs: number[];
}

function routeTo(view: Descent, hub: number, known: Map<number, Route>): Route {
  const route = known.get(hub) ?? shortestRouteTo(view, hub, known);
  known.set(hub, route);
  return route;
}

function shortestRouteTo(view: Descent, hub: number, known: Map<number, Route>): Route {
  const reach = flameReachOf(view);
  const { hubs } = view.terrain.generator.level;
  const flames = [CAMP_HAVEN, ...[...hubs.keys()].filter((index) => view.lanterns[index] === Lantern.lit)];
  const stepsFrom = (haven: Haven): number => stepsBetween(havenTile(view, haven), hubs[hub].tile);
  const [from] = flames.filter((haven) => reach.carriesTo(haven, hub)).sort((a, b) => stepsFrom(a) - stepsFrom(b));
  if (from !== undefined) return { from, hubs: [hub] };
  const [before] = [...hubs.keys()]
    .filter((above) => hubs[above].tile < hubs[hub].tile && reach.carriesTo(above, hub))
    .map((above) => routeTo(view, above, known))
    .sort((a, b) => a.hubs.length - b.hubs.length);
  return { from: before.from, hubs: [...before.hubs, hub] };
}

/** The next lantern on the shortest way to the Heart, and the haven whose flame reaches it. */
export function nextLantern(view: Descent): { hub: number; from: Haven } {
  const { terrain, lanterns } = view;
  const { level } = terrain.generator;
  const [band] = bandsBeforeHeart(level, lanterns);
  const aims = [...level.hubs.keys()].filter((index) =>
    index === level.heart ? band === undefined : level.hubs[index].band === band,
  );
  const routes = new Map<number, Route>();
  // Prefer a cavern whose stand the crew has tried, and then one that it has already broken into.
  const effortOf = ({ hubs }: { hubs: number[] }): number =>
    hubs.length - (lanterns[hubs[0]] === Lantern.sealed ? 0 : hasEmber(view, hubs[0]) ? 0.75 : 0.5);
  const [
    {
      from,
      hubs: [hub],
    },
  ] = aims.map((aim) => routeTo(view, aim, routes)).sort((a, b) => effortOf(a) - effortOf(b));
  return { hub, from };
}

/** Whether the band of a hub calls for a better pick than this. */
export function needsBetterPick({ catalog, terrain }: Descent, hub: number, owned: Tool | undefined): boolean {
  const { level, genesis } = terrain.generator;
  const { material, byHand } = genesis.layers[level.hubs[hub].band];
  const rock = catalog.content.materials.find(({ id }) => id === material);
  return !byHand && (owned === undefined || owned.maxTier < (rock?.tier ?? 0));
}

/**
 * The player's next goal. Except for a first or worn-out pick, the whole crew gets the same one, which keeps it
 * together.
 */
export function nextGoal(view: GameView): Goal {
  const { catalog, terrain, lanterns, me } = view;
  const owned = bestOwnedTool(view);
  if (owned !== undefined && me.picks.get(owned.id) === 0) return { type: 'repair', tool: owned, cost: owned.repair };
  if (lanterns[terrain.generator.level.heart] === Lantern.lit) return { type: 'won' };

  const { hub, from } = nextLantern(view);
  const tool = toolAfter(catalog, owned);
  const recipe = catalog.content.recipes.find(({ makes }) => makes === tool?.id);
  if (tool !== undefined && recipe !== undefined) {
    const cost = priceOf(view, recipe);
    // Where bare hands can dig, the first pick is not worth a walk: it is the goal only if it can be crafted on the
    // spot.
    const isAtHand =
      owned === undefined && havenAt(view, me) !== undefined && shortfall(cost, [me.bag, view.stash]) === undefined;
    if (isAtHand || needsBetterPick(view, hub, owned)) return { type: 'pick', tool, recipe, cost };
  }
  return { type: 'lantern', hub, from, cost: kindlingCost(view, hub) };
}

/** Of a band's tiles, about this share lies in lodes. */
const LODE_SHARE = 0.04;

/** The band in which the pick in hand digs an item fastest, or undefined if the item comes from the surface. */
export function richestBand({ catalog, terrain, me }: GameView, item: string): Band | undefined {
  const tool = catalog.tools.get(me.tool);
  const materials = new Map(catalog.content.materials.map((material) => [material.id, material]));
  if (tool === undefined && ['tree', 'boulder'].some((id) => materials.get(id)?.item === item)) return undefined;
  let best: Band | undefined;
  let bestRate = 0;
  for (const band of terrain.generator.genesis.layers) {
    const diggable = (id: string): boolean => {
      const material = materials.get(id);
      return material !== undefined && (band.byHand || (tool !== undefined && pickBreaks(tool, material)));
    };
    if (!diggable(band.material)) break;
    const rock = materials.get(band.material);
    const weights = band.lodes.reduce((sum, { weight }) => sum + weight, 0);
    const lodes = band.lodes.map(({ material, weight }) => ({ material, chance: (LODE_SHARE * weight) / weights }));
    const sources = [{ material: band.material, chance: 1 }, ...band.inclusions, ...lodes];
    const share = sources.reduce(
      (sum, { material, chance }) => sum + (materials.get(material)?.item === item && diggable(material) ? chance : 0),
      0,
    );
    const isOverreach = (rock?.tier ?? 0) > (tool?.maxTier ?? 0);
    const rate = share / (1 + (rock?.digSeconds ?? 0) / (tool?.speed ?? 1)) / (isOverreach ? 3 : 1);
    if (rate > bestRate) [best, bestRate] = [band, rate];
  }
  return best;
}
