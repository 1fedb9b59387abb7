import type { Content } from '../../shared/content/schema.ts';
import type { Material } from '../../shared/content/terrain-schema.ts';
import { TEXTURES } from '../../shared/content/textures.ts';
import { isSurface, type Tile } from '../../shared/hex/tile.ts';
import type { Terrain } from '../../shared/terrain/terrain.ts';
import { NO_HOLLOW } from '../../shared/worldgen/generator.ts';
import type { Countryside } from '../../shared/worldgen/surface.ts';
import { Lantern } from '../../shared/zones/zone-grid.ts';

/** Four indices into `TEXTURES`, a byte each. */
export type Channels = number;

function channelsFor(names: readonly (typeof TEXTURES)[number][]): Channels {
  return names.reduce((packed, name, slot) => packed | (TEXTURES.indexOf(name) << (8 * slot)), 0);
}

/** How a tile of rock looks. */
export interface RockLook {
  /** Undefined for the world's rim. */
  material: Material | undefined;
  /** The rock that an ore or a chest sits in. */
  matrix: Material | undefined;
  crackStage: number;
  isHollow: boolean;
}

/** What the chunks are built from: a game's terrain, or a bare level of roads. */
export interface Landscape {
  readonly countryside: Countryside;
  readonly road: Channels;
  readonly open: Channels;
  /** Whether it stands above the floor. Trees and boulders do not count: they are figures on it. */
  isRock(tile: Tile): boolean;
  rockAt(tile: Tile): RockLook;
  /** Undefined on the surface. */
  bandAt(tile: Tile): { id: string; channels: Channels } | undefined;
}

export function countryLandscape(countryside: Countryside, { surface }: Pick<Content, 'surface'>): Landscape {
  return {
    countryside,
    road: channelsFor(surface.road),
    open: channelsFor(surface.open),
    isRock: () => false,
    rockAt: () => ({ material: undefined, matrix: undefined, crackStage: 0, isHollow: false }),
    bandAt: () => undefined,
  };
}

export function gameLandscape(
  terrain: Terrain,
  content: Pick<Content, 'surface'>,
  lanterns: () => ArrayLike<number>,
): Landscape {
  const { generator } = terrain;
  const bands = generator.genesis.layers.map(({ id, textures }) => ({ id, channels: channelsFor(textures) }));
  return {
    ...countryLandscape(generator.surface, content),
    isRock: (tile) => !terrain.isOpen(tile) && (!isSurface(tile) || terrain.materialAt(tile) === undefined),
    rockAt(tile) {
      const material = terrain.materialAt(tile);
      const hollow = generator.hollowAt(tile);
      return {
        material,
        matrix:
          material === undefined || material.kind === 'rock'
            ? material
            : terrain.materials[generator.plainRockAt(tile)],
        crackStage: terrain.crackStageAt(tile),
        isHollow: hollow !== NO_HOLLOW && lanterns()[hollow] === Lantern.sealed,
      };
    },
    bandAt: (tile) => (isSurface(tile) ? undefined : bands[generator.blendedBandOf(tile)]),
  };
}
