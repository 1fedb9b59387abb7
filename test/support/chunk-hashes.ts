import { bandSchema, exoticSchema, levelSchema } from '../../shared/content/terrain-schema.ts';
import { CELL_OFFSETS, chunkCentre, chunkOf } from '../../shared/hex/chunk.ts';
import { tileAtColumn } from '../../shared/hex/tile.ts';
import { Generator } from '../../shared/worldgen/generator.ts';
import { hash } from '../../shared/worldgen/random.ts';
import fixture from '../fixtures/generator-1.json';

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

/** The fixture's genesis as a load reads it, with the defaults of the fields that came later. */
export function genesisOfVersion1(seed) {
  const { layers, level, exotics } = fixture.genesis;
  return {
    ...fixture.genesis,
    seed,
    layers: layers.map((band) => bandSchema.parse(band)),
    level: levelSchema.parse(level),
    exotics: exotics.map((exotic) => exoticSchema.parse(exotic)),
  };
}

/** Materials, hollows and roads of a few chunks, for the genesis that the fixture holds. It runs in browsers too. */
export function chunkHashes() {
  const hashes = {};
  for (const [seed, rituals] of [
    [0, 0],
    [1, 0],
    [4294967295, 3],
  ]) {
    const generator = new Generator(genesisOfVersion1(seed));
    const { hubs, heart } = generator.level;
    const chunks = [...PLACES.map(([column, row]) => tileAtColumn(column, row)), hubs[0].tile, hubs[heart].tile].map(
      chunkOf,
    );
    hashes[`seed ${seed}, ${rituals} rituals`] = chunks.map((chunk) =>
      [...CELL_OFFSETS].reduce((sum, offset) => {
        const tile = chunkCentre(chunk) + offset;
        return hash(
          sum,
          generator.materialAt(tile, rituals),
          generator.hollowAt(tile) * 2 + Number(generator.surface.isRoad(tile)),
        );
      }, 0),
    );
  }
  return hashes;
}

globalThis.chunkHashes = chunkHashes;
