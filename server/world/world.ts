import { type Catalog, createCatalog } from '../../shared/content/catalog.ts';
import type { Content } from '../../shared/content/schema.ts';
import type { ServerEnemy } from '../../shared/features/enemies/state.ts';
import type { ServerGravestone } from '../../shared/features/falling/state.ts';
import type { Player } from '../../shared/game/player.ts';
import { chunkOf } from '../../shared/hex/chunk.ts';
import type { Tile } from '../../shared/hex/tile.ts';
import { TileMap } from '../../shared/hex/tile-map.ts';
import { TileSet } from '../../shared/hex/tile-set.ts';
import type { Frozen } from '../../shared/state/codecs.ts';
import { Terrain } from '../../shared/terrain/terrain.ts';
import type { Generator } from '../../shared/worldgen/generator.ts';
import { Changes, Unsaved } from './changes.ts';
import type { CoreState } from './core-state.ts';
import { DistanceFields } from './distance-fields.ts';
import type { Upheaval } from './terrain/upheaval.ts';
import { FixtureMap, TrackedMap } from './tracked.ts';
import { Wick } from './wick.ts';

/** All else in a World changes in place, so a view may keep hold of it. */
type Replaced = 'tick' | 'nextId' | 'phaseTicks' | 'record';

/** One game, whole. It knows no network, clock or disk, so the same state and commands always give the same result. */
export interface World extends Readonly<Omit<CoreState, Replaced>>, Pick<CoreState, Replaced> {
  readonly catalog: Catalog;
  readonly terrain: Terrain;
  /** Decides the discoveries. No client ever gets it. */
  readonly secret: string;
  /** The tiles that were ever refilled. Each was open once, so it hides no discovery. */
  refilled: TileSet;
  /** Everyone who has joined and not been removed. Those in `crew` are always saved and sent, even without `edit`. */
  readonly players: TrackedMap<Frozen<Player>, Player>;
  readonly fixtures: FixtureMap;
  readonly enemies: TrackedMap<ServerEnemy>;
  readonly graves: TrackedMap<ServerGravestone>;

  // The rest is never saved.

  /** The open rock tiles that lead to the surface. */
  connected: TileSet;
  /** The enemy that stands on each tile, or is stepping to it. */
  readonly enemiesByTile: Map<Tile, ServerEnemy>;
  readonly distances: DistanceFields;
  readonly wick: Wick;
  /** In this map and the next, each list is in the order in which the gravestones were raised. */
  readonly gravesByTile: TileMap<ServerGravestone[]>;
  readonly gravesByOwner: Map<number, ServerGravestone[]>;
  upheaval: Upheaval | null;
  readonly changes: Changes;
  readonly unsaved: Unsaved;
}

/** A world in which nothing has been dug or built. */
export function untouchedWorld(content: Content, generator: Generator, secret: string, core: CoreState): World {
  const terrain = new Terrain(generator, content.materials);
  const changes = new Changes();
  const unsaved = new Unsaved();
  const distances = new DistanceFields(terrain, content.balance.spawning.daylightRows);
  terrain.watchers.add({
    tileChanged(tile) {
      changes.tiles.push(tile);
      unsaved.chunks.add(chunkOf(tile));
    },
    chunkChanged(chunk) {
      changes.chunks.push(chunk);
      unsaved.chunks.add(chunk);
    },
  });
  for (const { tiles } of core.pieces.values()) for (const tile of tiles) terrain.loose.add(tile);
  const world: World = {
    ...core,
    catalog: createCatalog(content),
    terrain,
    secret,
    refilled: new TileSet(),
    players: new TrackedMap(({ id }) => unsaved.players.add(id)),
    fixtures: new FixtureMap((tile) => {
      changes.fixtures.push(tile);
      unsaved.chunks.add(chunkOf(tile));
    }),
    // Every save holds all the enemies.
    enemies: new TrackedMap((enemy) => changes.enemies.at(-1) === enemy || changes.enemies.push(enemy)),
    graves: new TrackedMap((grave) => {
      changes.graves.push(grave);
      unsaved.graves.add(grave.id);
    }),
    connected: new TileSet(),
    enemiesByTile: new Map(),
    distances,
    wick: new Wick(() => world),
    gravesByTile: new TileMap(),
    gravesByOwner: new Map(),
    upheaval: null,
    changes,
    unsaved,
  };
  return world;
}
