import fc from 'fast-check';
import { expect, test } from 'vitest';
import { distance, distanceToSegment } from '../../../../shared/hex/plane.ts';
import { createGenesis } from '../../../../shared/worldgen/genesis.ts';
import { createLevel } from '../../../../shared/worldgen/level.ts';
import { Random } from '../../../../shared/worldgen/random.ts';
import { Lantern, ZoneGrid } from '../../../../shared/zones/zone-grid.ts';
import { content } from '../../../support/world.ts';

function plainZone({ hubs, spokes, spokeHalfWidth }, at, lanterns) {
  const hub = hubs.findIndex((each) => distance(each, at) <= each.r);
  if (hub >= 0) return lanterns[hub] === Lantern.lit ? 'hub_lit' : 'hub_dark';
  const spoke = spokes.find(({ from, to }) => distanceToSegment(hubs[from], hubs[to], at.x, at.y) <= spokeHalfWidth);
  if (spoke === undefined) return 'wilds';
  return lanterns[spoke.from] === Lantern.lit || lanterns[spoke.to] === Lantern.lit ? 'spoke_lit' : 'spoke_dark';
}

test('a lookup equals the plain geometric answer, with the lanterns as they are at that moment', () => {
  const seen = new Set();
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const level = createLevel(createGenesis(content, seed));
      const grid = new ZoneGrid(level);
      const random = new Random(seed);
      const lanterns = level.hubs.map(() => Lantern.dark);
      for (let index = 0; index < 4000; index++) {
        const hub = level.hubs[index % level.hubs.length];
        const spread = index % 50 === 0 ? 60_000 : 700;
        const at = { x: hub.x + (random.next() * 2 - 1) * spread, y: hub.y + (random.next() * 2 - 1) * spread };
        lanterns[random.between(0, lanterns.length - 1)] = random.between(0, 3);
        const zone = grid.zoneAt(at.x, at.y, lanterns);
        if (zone !== plainZone(level, at, lanterns)) return false;
        seen.add(zone);
      }
    }),
    { numRuns: 20 },
  );
  expect(seen.size).toBe(5);
});

test('a hub holds the points at exactly its radius', () => {
  const hubs = [{ id: 'a', x: 0, y: 1000, r: 128 }];
  const grid = new ZoneGrid(
    createLevel(createGenesis({ ...content, level: { ...content.level, mode: 'scripted', hubs, spokes: [] } }, 1)),
  );
  for (const [gap, zone] of [
    [128, 'hub_dark'],
    [128.01, 'wilds'],
  ]) {
    expect(grid.zoneAt(gap, 1000, [1]), `${gap} to the right`).toBe(zone);
    expect(grid.zoneAt(0, 1000 - gap, [1]), `${gap} above`).toBe(zone);
  }
});
