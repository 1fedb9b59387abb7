import { flameAt, LIGHT_STEPS, type LitGround } from '../../../shared/features/wick/light.ts';
import { isSurface, NEIGHBOURS, NO_TILE, type Tile } from '../../../shared/hex/tile.ts';

export interface CordLink {
  /**
   * The open tiles from one knot (a torch or a lantern) to the next, both included, in the direction that the flame
   * runs.
   */
  tiles: Tile[];
  /** How much of the link burns: all, all but its end at a snuffed torch, or none. */
  burns: 'whole' | 'start' | 'none';
}

/** A cold torch is joined across the gap that one missing torch leaves, so that the break shows as ash. */
const GAP_STEPS = 2 * LIGHT_STEPS;

/** From a knot: the way back from each tile that its flame reaches, the nearest first. A lit cavern is crossed for free. */
function waysFrom(ground: LitGround, knot: Tile, most: number, isLantern: boolean): Map<Tile, Tile> {
  const cameFrom = new Map([[knot, NO_TILE]]);
  const steps = new Map([[knot, 0]]);
  for (const tile of cameFrom.keys()) {
    const taken = steps.get(tile) ?? 0;
    if (taken === most || isSurface(tile)) continue;
    for (const step of NEIGHBOURS) {
      const next = tile + step;
      if (cameFrom.has(next) || !ground.terrain.isOpen(next)) continue;
      cameFrom.set(next, tile);
      steps.set(next, isLantern && flameAt(ground, next) !== undefined ? 0 : taken + 1);
    }
  }
  return cameFrom;
}

function wayBack(cameFrom: Map<Tile, Tile>, from: Tile): Tile[] {
  const way: Tile[] = [];
  for (let tile = from; tile !== NO_TILE; tile = cameFrom.get(tile) ?? NO_TILE) way.push(tile);
  return way;
}

/**
 * Joins torches and lanterns into the shortest cord that the flame could follow, with no loop. Each stretch starts at
 * its highest knot, and at daylight if that is in reach.
 */
export function cordLinks(
  ground: LitGround,
  torches: Tile[],
  lanterns: Tile[],
  burns: (torch: Tile) => boolean,
): CordLink[] {
  const cold = new Set(torches.filter((torch) => !burns(torch)));
  const knots = [...torches, ...lanterns].sort((a, b) => a - b);
  const ways = new Map(
    knots.map((knot) => [
      knot,
      waysFrom(ground, knot, cold.has(knot) ? GAP_STEPS : LIGHT_STEPS, lanterns.includes(knot)),
    ]),
  );
  const links: CordLink[] = [];
  /** Each knot that is not yet joined, with its shortest link from one that is. */
  const loose = new Map<Tile, Tile[] | undefined>(knots.map((knot) => [knot, undefined]));
  const lengthTo = (knot: Tile): number => loose.get(knot)?.length ?? Infinity;
  while (loose.size > 0) {
    const knot = [...loose.keys()].reduce((best, each) => (lengthTo(each) < lengthTo(best) ? each : best));
    const reach = ways.get(knot) as Map<Tile, Tile>;
    const link = loose.get(knot) ?? wayBack(reach, [...reach.keys()].find(isSurface) ?? NO_TILE);
    const isGap = link.length > LIGHT_STEPS + 1 && (cold.has(knot) || cold.has(link[0]));
    if (link.length > 1)
      links.push({ tiles: link, burns: isGap || cold.has(link[0]) ? 'none' : cold.has(knot) ? 'start' : 'whole' });
    loose.delete(knot);
    for (const other of loose.keys()) {
      const back = ways.get(other) as Map<Tile, Tile>;
      const way = reach.has(other) ? wayBack(reach, other).reverse() : back.has(knot) ? wayBack(back, knot) : undefined;
      if (way !== undefined && way.length < lengthTo(other)) loose.set(other, way);
    }
  }
  return links;
}
