import { type Chunk, chunkOf } from '../../shared/hex/chunk.ts';
import { distanceToTile } from '../../shared/hex/plane.ts';
import { isSurface, offsetsWithin, ROW_HEIGHT, type Tile, tileUnder } from '../../shared/hex/tile.ts';
import type { TileSet } from '../../shared/hex/tile-set.ts';
import { Lantern } from '../../shared/zones/zone-grid.ts';
import { removeEnemy } from '../features/enemies/enemies.ts';
import { addGrave, removeGrave } from '../features/falling/gravestones.ts';
import { floodFromSurface } from './connectivity.ts';
import { spareCorridors } from './fill-plan.ts';
import { dismantle } from './fixtures.ts';
import { isStandable, moveTo, safeTileNear } from './placement.ts';
import { SLICE, type Work } from './work.ts';
import type { World } from './world.ts';

/** The tiles under players, gravestones, walls and machines, and the open part of each hub that is lit or kindling. */
export function protectedTiles(world: World): Tile[] {
  const tiles = [...world.crew.values()].map((player) => tileUnder(player.x, player.y));
  for (const tile of world.gravesByTile.keys()) tiles.push(tile);
  for (const [tile, { kind }] of world.fixtures) if (kind === 'wall' || kind === 'excavator') tiles.push(tile);
  world.terrain.generator.level.hubs.forEach((hub, index) => {
    if (world.lanterns[index] < Lantern.kindling) return;
    for (const offset of offsetsWithin(Math.ceil(hub.r / ROW_HEIGHT) + 1)) {
      const tile = hub.tile + offset;
      if (distanceToTile(hub, tile) <= hub.r && world.terrain.dug.has(tile)) tiles.push(tile);
    }
  });
  return tiles;
}

/**
 * Refills all open rock but `plan`. It does not trust the plan: what is protected stays, with a way to daylight, and
 * what would be stranded is filled too. The world changes only after the last pause, all at once.
 */
export function* writeFill(world: World, plan: TileSet): Work<void> {
  const { terrain } = world;
  let reach = yield* floodFromSurface(plan);
  const planned = reach.connected.size;
  yield* spareCorridors(terrain.dug, reach.connected, protectedTiles(world));
  if (reach.connected.size > planned) {
    const widened = plan.clone();
    let count = 0;
    for (const tile of reach.connected.toArray()) {
      widened.add(tile);
      if (++count % (4 * SLICE) === 0) yield;
    }
    reach = yield* floodFromSurface(widened);
  }

  const dug = reach.connected.clone();
  const refilled = world.refilled.clone();
  const chunks = new Set<Chunk>();
  const chests: Tile[] = [];
  let visited = 0;
  for (const tile of terrain.dug.toArray()) {
    if (isSurface(tile)) dug.add(tile);
    else if (!dug.has(tile)) {
      refilled.add(tile);
      chunks.add(chunkOf(tile));
      if (terrain.materials[terrain.generatedAt(tile)]?.kind === 'chest') chests.push(tile);
    }
    if (++visited % (SLICE / 2) === 0) yield;
  }

  world.refilled = refilled;
  world.connected = reach.connected;
  world.status.digFront = reach.deepest;
  terrain.replaceDug(dug, chunks);
  for (const tile of chests) terrain.set(tile, terrain.generator.plainRockAt(tile));
  evictTheBuried(world);
}

/** Moves or takes away whatever is in rock now. Only a damaged save can have anything protected there. */
function evictTheBuried(world: World): void {
  const isBuried = (tile: Tile): boolean => !isStandable(world, tile);
  for (const tile of [...world.fixtures.keys()].filter(isBuried).sort((a, b) => a - b))
    dismantle(world, tile, world.stash);
  for (const foe of world.enemies.values()) if (isBuried(foe.from) || isBuried(foe.to)) removeEnemy(world, foe);
  for (const grave of [...world.graves.values()].filter(({ tile }) => isBuried(tile))) {
    removeGrave(world, grave);
    addGrave(world, { ...grave, tile: safeTileNear(world, grave.tile) });
  }
  for (const player of world.crew.values()) {
    const tile = tileUnder(player.x, player.y);
    if (isBuried(tile)) moveTo(world, player, tile);
  }
}
