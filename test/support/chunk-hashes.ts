import { bandSchema, exoticSchema, levelSchema } from '../../shared/content/terrain-schema.ts';
import { CELL_OFFSETS, chunkCentre, chunkOf } from '../../shared/hex/chunk.ts';
import { tileAtColumn } from '../../shared/hex/tile.ts';
import { Generator } from '../../shared/worldgen/generator.ts';
import { hash } from '../../shared/worldgen/random.ts';
import version1 from '../fixtures/generator-1.json';
import version2 from '../fixtures/generator-2.json';

const PLACES = [
  [0, 0],
  [40, -30],
  [-900, -20],
  [0, 30],
  [-30, 160],
  [20, 330],
  [0, 690],
  [2040, 1020],
];

/** A fixture's genesis as a load reads it, with the defaults of the fields that came later. */
function genesisOf({ genesis }, seed) {
  return {
    ...genesis,
    seed,
    layers: genesis.layers.map((band) => bandSchema.parse(band)),
    level: levelSchema.parse(genesis.level),
    exotics: genesis.exotics.map((exotic) => exoticSchema.parse(exotic)),
  };
}

export const genesisOfVersion1 = (seed) => genesisOf(version1, seed);

/** Materials, hollows and roads of the chunks at some places, and what `more` says of each of their tiles. */
function hashesOf(fixture, places, more) {
  const hashes = {};
  for (const [seed, rituals] of [
    [0, 0],
    [1, 0],
    [4294967295, 3],
  ]) {
    const generator = new Generator(genesisOf(fixture, seed));
    const { hubs, heart } = generator.level;
    const chunks = [...places.map(([column, row]) => tileAtColumn(column, row)), hubs[0].tile, hubs[heart].tile].map(
      chunkOf,
    );
    hashes[`seed ${seed}, ${rituals} rituals`] = chunks.map((chunk) =>
      [...CELL_OFFSETS].reduce((sum, offset) => {
        const tile = chunkCentre(chunk) + offset;
        return hash(
          more(sum, generator, tile),
          generator.materialAt(tile, rituals),
          generator.hollowAt(tile) * 2 + Number(generator.surface.isRoad(tile)),
        );
      }, 0),
    );
  }
  return hashes;
}

/** For each pinned generator. It runs in browsers too. */
export function chunkHashes() {
  const inEachBand = version2.genesis.layers.map(({ firstRow, lastRow }) => [0, (firstRow + lastRow) >> 1]);
  return [
    hashesOf(version1, PLACES, (sum) => sum),
    hashesOf(version2, [...PLACES, ...inEachBand], (sum, generator, tile) =>
      hash(sum, generator.lodeAt(tile), (generator.grainAt(tile) ?? 6) * 2 + Number(generator.isPillar(tile))),
    ),
  ];
}

export const PINNED_HASHES = [version1.hashes, version2.hashes];

globalThis.chunkHashes = chunkHashes;
