import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutLoose } from '../../../server/features/cutting/cutting.ts';
import { crack, finishDig } from '../../../server/features/digging/digging.ts';
import { writeFill } from '../../../server/step/fill.ts';
import { countLodes, tilesHolding, worthOf } from '../../../shared/features/cutting/pieces.ts';
import { lodesAround, prospect } from '../../../shared/features/cutting/rings.ts';
import { sumOf } from '../../../shared/game/costs.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { TICKS_PER_SECOND, ticksIn } from '../../../shared/game/time.ts';
import { walkThenDig } from '../../../shared/game/walk-then-dig.ts';
import { NEIGHBOURS, offsetsWithin, stepsBetween, tileAtColumn } from '../../../shared/hex/tile.ts';
import { TileSet } from '../../../shared/hex/tile-set.ts';
import { STILL, Use } from '../../../shared/protocol/input.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import { LESSON_TILE, SPAWN_TILE } from '../../../shared/worldgen/camp.ts';
import { Random } from '../../../shared/worldgen/random.ts';
import { byId } from '../../support/mods.ts';
import {
  balance,
  cutAt,
  dummy,
  eventsOf,
  FULL,
  goOffline,
  hpOf,
  openTiles,
  plainWorld,
  reloaded,
  ringAround,
  ringed,
  rockOf,
  setRock,
  stashOf,
  swingAt,
  withEnemy,
} from '../../support/rules.ts';
import {
  arena,
  bagOf,
  content,
  digAt,
  give,
  newWorld,
  run,
  stage,
  standAt,
  violations,
  wait,
} from '../../support/world.ts';

const CUTTING = {
  maxPieceTiles: 61,
  shudderSeconds: 0.8,
  oreFactor: 4,
  lodeBonus: 0.25,
  damageFactor: 4,
  noisePerLode: 6,
};

/** Each tile of coal yields one, so that a cut's pay is exact. */
function quarry({ edit, ...options } = {}) {
  return plainWorld({
    ...options,
    edit(data) {
      data.balance.cutting = { ...CUTTING };
      byId(data.materials, 'coal').yieldWeights = undefined;
      edit?.(data);
    },
  });
}

/** A ringed disc that holds this many lodes of coal. */
function ringedLodes(lodes) {
  const world = quarry({ edit: ({ layers }) => byId(layers, 'stone').lodes.push({ material: 'coal', weight: 1 }) });
  const discAt = (centre) => offsetsWithin(3).map((offset) => centre + offset);
  const centre = offsetsWithin(30)
    .map((offset) => tileAtColumn(1000, 110) + offset)
    .find((tile) => countLodes(world.terrain, discAt(tile)) === lodes);
  const scene = ringed(world, centre, 3);
  setRock(world, 'stone', scene.neck);
  return { world, ...scene, ore: scene.piece.filter((tile) => world.terrain.materialAt(tile).id === 'coal').length };
}

test('a piece with open ground all round shudders, takes no blow meanwhile, and then shatters', () => {
  const world = quarry();
  const { neck, piece } = ringed(world);
  const openOnes = () => piece.filter((tile) => world.terrain.isOpen(tile));
  digAt(world, 1, neck);
  expect([...world.terrain.loose].sort()).toEqual(piece.toSorted());
  run(world, () => [swingAt(1, neck + NEIGHBOURS[4])], ticksIn(CUTTING.shudderSeconds) - 1);
  expect(openOnes()).toEqual([]);
  expect(run(world)).toMatchObject([{ type: 'cut', items: { stone: 7 }, to: 1 }]);
  expect(openOnes()).toEqual(piece);
  expect(world.terrain.loose.size).toBe(0);
  expect(violations(world)).toEqual([]);
});

test('its tiles count as dug, with their discoveries, and wear no pick', () => {
  const roots = { ...byId(content.discoveries.pockets, 'roots'), chance: 1 };
  const world = quarry({ edit: ({ discoveries }) => discoveries.pockets.push(roots) });
  const [cut] = eventsOf(cutAt(world, ringed(world).neck), 'cut');
  expect(cut).toMatchObject({ items: { stone: 7, root: 7 }, finds: Array(7).fill(roots.name) });
  expect(world.crew.get(1).deeds.tilesDug).toBe(8);
  expect(world.crew.get(1).picks.get('ember_pick')).toBe(byId(content.tools, 'ember_pick').durability - 1);
});

test.each([
  { lodes: 1, factor: 4 },
  { lodes: 2, factor: 5 },
  { lodes: 3, factor: 6 },
])('a piece with $lodes lodes pays $factor times its ore, as its outline said', ({ lodes, factor }) => {
  const { world, neck, piece, ore } = ringedLodes(lodes);
  const worth = worthOf(world, statsOf(world.catalog, world.crew.get(1)), piece);
  const [cut] = eventsOf(cutAt(world, neck), 'cut');
  expect(cut).toMatchObject({ lodes, items: { coal: ore * factor, stone: piece.length - ore } });
  expect(worth).toEqual({ coal: ore * factor });
  expect(world.deeds.cuts).toBe(1);
  expect(violations(world)).toEqual([]);
});

test('in any rock, a ring that is dug as it is outlined pays just what its outline says', () => {
  const world = newWorld({ with: content, difficulty: 'peaceful' });
  give(world, 1, { ember_pick: 1 });
  const stats = statsOf(world.catalog, world.crew.get(1));
  const lodes = lodesAround(world.terrain, tileAtColumn(1000, 110), 40).slice(0, 25);
  expect(lodes).toHaveLength(25);
  for (const lode of lodes) {
    const { narrow, wide } = prospect(world, stats, lode);
    const ring = wide ?? narrow;
    if (ring === undefined) continue;
    const [first, ...rest] = ring.toDig;
    stage(world, { type: 'cave', tile: first, radius: 0 });
    openTiles(world, ...rest.filter((tile) => !world.terrain.isOpen(tile)));
    const said = worthOf(
      world,
      stats,
      [...ring.piece].filter((tile) => !world.terrain.isOpen(tile)),
    );
    cutLoose(world, [...ring.toDig], stats, 1);
    expect(sumOf(...eventsOf(wait(world, 1), 'cut').map(({ worth }) => worth))).toEqual(said);
  }
  expect(world.deeds.cuts).toBeGreaterThan(10);
  expect(violations(world)).toEqual([]);
});

test('what a cut pays is settled as its ring closes, whatever its cutter wears when it bursts', () => {
  const { world, neck, ore } = ringedLodes(2);
  digAt(world, 1, neck);
  world.crew.get(1).worn = ['quarry_mark'];
  expect(eventsOf(wait(world, 1), 'cut')).toMatchObject([{ items: { coal: 5 * ore } }]);
});

test('ore that is chipped out pays once', () => {
  const world = quarry();
  const { neck } = ringed(world);
  setRock(world, 'coal', neck);
  cutAt(world, neck);
  expect(bagOf(world, 1)).toEqual({ coal: 1, stone: 7 });
});

test('each lode in a cut brings the next wave nearer', () => {
  const [one, three] = [1, 3].map((lodes) => {
    const { world, neck } = ringedLodes(lodes);
    Object.assign(world, { phaseTicks: 10_000 }).status.phase = 'build';
    cutAt(world, neck);
    return world.phaseTicks;
  });
  expect(one - three).toBeCloseTo(2 * CUTTING.noisePerLode * balance.director.noiseSeconds * TICKS_PER_SECOND, 0);
});

test.each([
  { radius: 4, loose: 61 },
  { radius: 5, loose: 0 },
])('of a disc of radius $radius, $loose tiles come loose', ({ radius, loose }) => {
  const world = quarry();
  digAt(world, 1, ringed(world, undefined, radius).neck);
  expect(world.terrain.loose.size).toBe(loose);
});

test('a tile that the pick cannot break holds the piece up, until a better pick strikes it', () => {
  const world = quarry();
  const { neck, centre, piece } = ringed(world);
  const me = world.crew.get(1);
  setRock(world, 'cobalt', centre);
  me.picks.clear();
  give(world, 1, { stone_pick: 1 });
  digAt(world, 1, neck);
  expect(world.pieces.size).toBe(0);
  expect(tilesHolding(world, statsOf(world.catalog, me), piece)).toEqual([centre]);
  give(world, 1, { ember_pick: 1 });
  digAt(world, 1, neck + NEIGHBOURS[4]);
  expect(world.terrain.loose.size).toBe(6);
});

test('a shattering piece strikes the enemies beside it, and never the crew', () => {
  const world = quarry({ edit: withEnemy() });
  const { neck, centre } = ringed(world);
  openTiles(world, centre + 3);
  const [beside, further] = [2, 3].map((far) => dummy(world, centre + far));
  cutAt(world, neck);
  expect({ beside: beside.hp, further: further.hp, cutter: hpOf(world) }).toEqual({
    beside: 1000 - CUTTING.damageFactor * byId(content.tools, 'ember_pick').damage,
    further: 1000,
    cutter: FULL,
  });
});

test.each(['the same tile', 'two tiles'])('two players who close one ring in a tick, at %s, are paid once', (where) => {
  const world = quarry({ players: 2 });
  const { neck, piece } = ringed(world);
  const other = where === 'two tiles' ? neck + NEIGHBOURS[5] : neck;
  standAt(world, 2, neck + 2 * NEIGHBOURS[5]);
  setRock(world, 'coal', ...piece);
  setRock(world, 'stone', other);
  for (const tile of new Set([neck, other])) world.terrain.damage(tile, 0.999);
  const events = run(world, [swingAt(1, neck), swingAt(2, other)], 40);
  expect(eventsOf(events, 'cut')).toMatchObject([{ items: { coal: 28 } }]);
  expect(world.ledger.mined.get('coal')).toBe(28);
  expect(violations(world)).toEqual([]);
});

test.each([
  { fate: 'is saved and loaded', meanwhile: reloaded, hardTile: (world) => bagOf(world, 1) },
  {
    fate: 'loses its cutter',
    meanwhile: (world) => goOffline(world, 1) && world,
    hardTile: (world) => bagOf(world, 1),
  },
  {
    fate: 'has its cutter removed',
    meanwhile: (world) => run(world, [{ type: 'retire', player: 1 }]) && world,
    hardTile: stashOf,
  },
])('a world that $fate while a piece shudders pays it all the same', ({ meanwhile, hardTile }) => {
  const before = quarry({ players: 2 });
  const { neck, piece } = ringed(before);
  setRock(before, 'coal', ...piece);
  digAt(before, 1, neck);
  const world = meanwhile(before);
  wait(world, 1);
  expect(hardTile(world)).toEqual({ coal: 28, stone: 1 });
  expect(violations(world)).toEqual([]);
});

test('a piece that a fill closes over leaves no pocket', () => {
  const world = quarry();
  digAt(world, 1, ringed(world).neck);
  standAt(world, 1, SPAWN_TILE);
  runToEnd(writeFill(world, new TileSet()));
  wait(world, 1);
  expect(rockOf(world)).toEqual([]);
  expect(world.terrain.loose.size).toBe(0);
});

/** The slow, obvious answer: all the rock of a patch that is not joined to the rock around it, piece by piece. */
function islandsIn({ terrain }, patch) {
  const unseen = new Set(patch.filter((tile) => !terrain.isOpen(tile)));
  const islands = [];
  for (const start of unseen) {
    const island = new Set([start]);
    for (const tile of island) for (const next of ringAround(tile, 1)) if (unseen.delete(next)) island.add(next);
    const around = [...island].flatMap((tile) => ringAround(tile, 1));
    if (around.every((tile) => island.has(tile) || terrain.isOpen(tile))) islands.push([...island].sort());
  }
  return islands;
}

test('whatever is dug, just those pieces come loose that a slow flood finds, and each tile pays once', () => {
  let pieces = 0;
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 30 }), (seed, maxPieceTiles) => {
      const world = quarry({ edit: (data) => Object.assign(data.balance.cutting, { maxPieceTiles }) });
      const { terrain } = world;
      const random = new Random(seed);
      const anyOf = (tiles) => tiles[random.between(0, tiles.length - 1)];
      const centre = arena(world, 0, 100);
      const patch = offsetsWithin(7).map((offset) => centre + offset);
      const hard = [1, 2, 3].map(() => anyOf(patch.filter((tile) => !terrain.isOpen(tile))));
      setRock(world, 'obsidian', ...hard);
      give(world, 1, { stone_pick: 1 });
      const openAtFirst = terrain.dug.size;
      for (let digs = 0; digs < 90; digs++) {
        const canDig = (tile) => !terrain.isOpen(tile) && !terrain.loose.has(tile) && !hard.includes(tile);
        const tile = anyOf(patch.filter((each) => canDig(each) && terrain.isExposed(each)));
        if (tile === undefined) break;
        const firstNewId = world.nextId;
        standAt(
          world,
          1,
          ringAround(tile, 1).find((near) => terrain.isOpen(near)),
        );
        const digger = world.crew.get(1);
        const stats = statsOf(world.catalog, digger);
        const swing = { move: STILL, use: Use.swing, target: tile };
        finishDig(
          world,
          digger,
          stats,
          walkThenDig(world, digger, stats, swing, { crack: () => crack(world, tile, 1) }),
        );
        const expected = islandsIn(world, patch).filter(
          (island) =>
            island.length <= maxPieceTiles &&
            island.some((each) => stepsBetween(each, tile) === 1) &&
            !island.some((each) => hard.includes(each)),
        );
        const loosened = [...world.pieces.values()].filter(({ id }) => id >= firstNewId);
        expect(loosened.map(({ tiles }) => tiles.toSorted()).sort()).toEqual(expected.sort());
        pieces += expected.length;
        run(world, [], random.between(0, 8));
      }
      wait(world, 1);
      expect(bagOf(world, 1)).toEqual({ stone: terrain.dug.size - openAtFirst });
      expect(violations(world)).toEqual([]);
    }),
    { numRuns: 25 },
  );
  expect(pieces).toBeGreaterThan(100);
});

test('a new world has a lode by the camp that two digs by hand cut loose', () => {
  const world = newWorld();
  const necks = ringAround(LESSON_TILE, 2).filter((tile) => !world.terrain.isOpen(tile));
  expect(necks).toHaveLength(2);
  for (const neck of necks) {
    standAt(
      world,
      1,
      ringAround(neck, 1).find((near) => world.connected.has(near)),
    );
    digAt(world, 1, neck);
  }
  expect(wait(world, 2)).toMatchObject([{ type: 'cut', lodes: 1, isStashed: true }]);
  expect(world.stash.get('coal')).toBeGreaterThanOrEqual(7 * balance.cutting.oreFactor);
});
