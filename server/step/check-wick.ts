import { LIGHT_STEPS } from '../../shared/features/wick/light.ts';
import { carryFrom } from '../../shared/features/wick/reach.ts';
import { fixtureKindOf } from '../../shared/game/fixtures.ts';
import { isSurface, NEIGHBOURS, type Tile } from '../../shared/hex/tile.ts';
import type { SlicedJob } from '../../shared/sliced-job.ts';
import type { World } from '../world/world.ts';

const LINKS_PER_SLICE = 64;

/** The steps from a tile to each open one that its light gets to. No way leads on through daylight. */
function stepsAround({ terrain }: World, from: Tile): Map<Tile, number> {
  const steps = new Map([[from, 0]]);
  for (const [tile, far] of steps) {
    if (far === LIGHT_STEPS || isSurface(tile)) continue;
    for (const next of NEIGHBOURS.map((step) => tile + step))
      if (!steps.has(next) && (isSurface(next) || terrain.dug.has(next))) steps.set(next, far + 1);
  }
  return steps;
}

/** The links of the wick that should burn, found the slow and obvious way, with nothing that the `Wick` remembers. */
export function* linksThatShouldBurn(world: World): SlicedJob<Set<Tile>> {
  const links = [...world.fixtures].filter(([, fixture]) => fixtureKindOf(fixture).carriesFlame(fixture));
  const feeds = new Map(links.map(([tile]): [Tile, [link: Tile, steps: number][]] => [tile, []]));
  const stepsLeft = new Map<Tile, number>();
  const improved = new Set<Tile>();
  const offer = (link: Tile, left: number): void => {
    if (left <= (stepsLeft.get(link) ?? -1)) return;
    stepsLeft.set(link, left);
    improved.add(link);
  };
  let visited = 0;
  for (const link of feeds.keys()) {
    for (const [tile, steps] of stepsAround(world, link)) {
      const carry = carryFrom(world, tile);
      if (carry !== undefined) offer(link, carry - steps);
      feeds.get(tile)?.push([link, steps]);
    }
    if (++visited % LINKS_PER_SLICE === 0) yield;
  }
  // A link whose flame improves again moves to the end of the set, and so is visited again.
  for (const link of improved) {
    improved.delete(link);
    for (const [next, steps] of feeds.get(link) ?? []) offer(next, (stepsLeft.get(link) ?? 0) - steps);
    if (++visited % LINKS_PER_SLICE === 0) yield;
  }
  return new Set(stepsLeft.keys());
}
