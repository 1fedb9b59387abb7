// Opens hollows (a cavern with its galleries), which stay sealed until a dig touches them.

import { centreX, centreY, NEIGHBOURS, type Tile } from '../../../shared/hex/tile.ts';
import { NO_HOLLOW } from '../../../shared/worldgen/generator.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { announce } from '../changes.ts';
import type { World } from '../world.ts';
import { connect } from './connectivity.ts';

const ITSELF_AND_AROUND = [0, ...NEIGHBOURS];

/** All that follows from a tile becoming open: hollows beside it open too, and connectivity grows. */
export function afterOpening(world: World, tile: Tile): void {
  const { generator } = world.terrain;
  if (generator.genesis.level.pathableWilds) {
    const opened = [tile];
    for (const open of opened) {
      for (const step of ITSELF_AND_AROUND) openHollowAt(world, open + step, opened);
    }
  } else {
    const hub = generator.zones.hubAt(centreX(tile), centreY(tile));
    if (hub >= 0 && world.lanterns[hub] === Lantern.sealed) reveal(world, hub);
  }
  connect(world, tile);
  world.wick.tileOpened(tile);
}

function reveal(world: World, hub: number): void {
  world.lanterns[hub] = Lantern.dark;
  announce(world, { type: 'hollowOpened', hub });
}

function openHollowAt(world: World, touched: Tile, opened: Tile[]): void {
  const { terrain } = world;
  const hub = terrain.generator.hollowAt(touched);
  if (hub === NO_HOLLOW || world.lanterns[hub] !== Lantern.sealed) return;
  const hollow = new Set([terrain.generator.level.hubs[hub].tile]);
  for (const tile of hollow) {
    for (const step of NEIGHBOURS) if (terrain.generator.hollowAt(tile + step) === hub) hollow.add(tile + step);
  }
  // A stretch of gallery that another one cuts off from its cavern stays rock, like a plug.
  if (!hollow.has(touched)) return;
  reveal(world, hub);
  for (const tile of hollow) {
    terrain.remove(tile);
    opened.push(tile);
  }
  for (const tile of hollow) connect(world, tile);
}
