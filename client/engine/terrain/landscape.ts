import type { Content } from '../../../shared/content/schema.ts';
import type { Material } from '../../../shared/content/terrain-schema.ts';
import { TEXTURES } from '../../../shared/content/textures.ts';
import { isSurface, NEIGHBOURS, type Side, type Tile } from '../../../shared/hex/tile.ts';
import type { Terrain } from '../../../shared/terrain/terrain.ts';
import { NO_HOLLOW } from '../../../shared/worldgen/generator.ts';
import type { Countryside } from '../../../shared/worldgen/surface.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { type BandLook, lookOfBand } from '../art/bands.ts';

/** Four indices into `TEXTURES`, a byte each. */
export type Channels = number;

function channelsFor(names: readonly (typeof TEXTURES)[number][]): Channels {
  return names.reduce((packed, name, slot) => packed | (TEXTURES.indexOf(name) << (8 * slot)), 0);
}

/** How a tile of rock looks. */
export interface RockLook {
  /** Undefined for a rib and the world's rim. */
  material: Material | undefined;
  /** The rock that a deposit or a chest sits in. */
  matrix: Material | undefined;
  /** A bit for each side on which the same deposit goes on. */
  joinedSides: number;
  grain: Side | undefined;
  crackStage: number;
  isHollow: boolean;
  isPillar: boolean;
  isLoose: boolean;
  /** Below 1 while the rock rises from the floor. */
  heightShare: number;
}

/** What the chunks are built from: a game's terrain, or a bare level of roads. */
export interface Landscape {
  readonly countryside: Countryside;
  readonly road: Channels;
  readonly open: Channels;
  /** Whether a tile stands above the floor. Trees and boulders do not count: they are drawn as figures. */
  isRock(tile: Tile): boolean;
  /** Undefined for a tile that is not rock. */
  rockAt(tile: Tile): RockLook | undefined;
  /** Undefined on the surface. */
  bandAt(tile: Tile): { id: string; channels: Channels; look: BandLook } | undefined;
}

export function countryLandscape(countryside: Countryside, { surface }: Pick<Content, 'surface'>): Landscape {
  return {
    countryside,
    road: channelsFor(surface.road),
    open: channelsFor(surface.open),
    isRock: () => false,
    rockAt: () => undefined,
    bandAt: () => undefined,
  };
}

export function gameLandscape(
  terrain: Terrain,
  content: Pick<Content, 'surface'>,
  lanterns: () => ArrayLike<number>,
  rising: ReadonlyMap<Tile, number> = new Map(),
): Landscape {
  const { generator } = terrain;
  const bands = generator.genesis.layers.map((band) => ({
    id: band.id,
    channels: channelsFor(band.textures),
    look: lookOfBand(band),
  }));
  const isRock = (tile: Tile): boolean =>
    !terrain.isOpen(tile) && (!isSurface(tile) || terrain.materialAt(tile) === undefined);
  return {
    ...countryLandscape(generator.surface, content),
    isRock,
    rockAt(tile) {
      if (!isRock(tile)) return undefined;
      const material = terrain.materialAt(tile);
      const hollow = generator.hollowAt(tile);
      const isPlain = material === undefined || material.kind === 'rock';
      let joinedSides = 0;
      for (let side = 0; side < 6 && !isPlain; side++)
        if (terrain.materialAt(tile + NEIGHBOURS[side]) === material) joinedSides |= 1 << side;
      return {
        material,
        matrix: isPlain ? material : terrain.materials[generator.plainRockAt(tile)],
        joinedSides,
        grain: generator.grainAt(tile),
        crackStage: terrain.crackStageAt(tile),
        isHollow: hollow !== NO_HOLLOW && lanterns()[hollow] === Lantern.sealed,
        isPillar: generator.isPillar(tile),
        isLoose: terrain.loose.has(tile),
        heightShare: rising.get(tile) ?? 1,
      };
    },
    bandAt: (tile) => (isSurface(tile) ? undefined : bands[generator.blendedBandOf(tile)]),
  };
}
