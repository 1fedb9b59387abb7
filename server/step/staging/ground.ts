// The stagings, which set a scene for a test, that change the terrain.

import { CAMP_HAVEN, havenTile } from '../../../shared/features/travel/havens.ts';
import { isLit } from '../../../shared/features/wick/light.ts';
import { flameReachOf } from '../../../shared/features/wick/reach.ts';
import { centreOf, distanceToTile } from '../../../shared/hex/plane.ts';
import {
  isInWorld,
  isSurface,
  NEIGHBOURS,
  offsetsWithin,
  ROCK_ROWS,
  ROW_HEIGHT,
  rowOf,
  type Tile,
  tileAtColumn,
} from '../../../shared/hex/tile.ts';
import type { Staging } from '../../../shared/protocol/staging.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import { FIRST_MATERIAL } from '../../../shared/worldgen/generator.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { sideOf } from '../../features/enemies/enemies.ts';
import { light } from '../../features/lanterns/lanterns.ts';
import { setNewTorch } from '../../features/wick/laying.ts';
import { hasRoomForFixture, isVacant } from '../../world/fixtures.ts';
import { afterOpening } from '../../world/terrain/hollows.ts';
import type { World } from '../../world/world.ts';
import { writeFill } from '../fill.ts';

type Of<Type extends Staging['type']> = Omit<Extract<Staging, { type: Type }>, 'type'>;

function open(world: World, tile: Tile): void {
  if (isSurface(tile) || !isInWorld(tile) || world.terrain.dug.has(tile)) return;
  world.terrain.remove(tile);
  afterOpening(world, tile);
}

function openShaft(world: World, bottom: Tile): void {
  const shaft: Tile[] = [];
  for (let tile = bottom; !isSurface(tile) && !world.connected.has(tile); tile += NEIGHBOURS[rowOf(tile) % 2 ? 4 : 5]) {
    shaft.push(tile);
  }
  for (const tile of shaft.reverse()) open(world, tile);
}

export function openCave(world: World, { tile, radius }: Of<'cave'>): void {
  openShaft(world, tile);
  for (const offset of offsetsWithin(radius)) open(world, tile + offset);
}

/** Opens every fourth row and column, which is seven tiles in sixteen. */
export function openTunnels(world: World, { tiles }: Of<'tunnels'>): void {
  const rows = Math.min(ROCK_ROWS, Math.ceil(Math.sqrt(tiles)));
  const halfWidth = Math.ceil((tiles * 16) / 7 / rows / 2);
  for (let row = 0; row < rows && world.connected.size < tiles; row++) {
    for (let column = -halfWidth; column <= halfWidth; column++) {
      if (row % 4 === 3 || column % 4 === 0) open(world, tileAtColumn(column, row));
    }
  }
}

export function placeRock(world: World, { tile, material }: Of<'rock'>): void {
  const index = world.terrain.generator.genesis.materialIds.indexOf(material);
  if (index < 0 || isSurface(tile)) return;
  if (world.connected.has(tile)) {
    const plan = world.connected.clone();
    plan.delete(tile);
    runToEnd(writeFill(world, plan));
  }
  if (!world.connected.has(tile)) world.terrain.set(tile, FIRST_MATERIAL + index);
}

export function openHub(world: World, { hub, lit }: Of<'hub'>): void {
  const { generator } = world.terrain;
  const cavern = generator.level.hubs[hub];
  if (cavern === undefined) return;
  openShaft(world, cavern.tile);
  for (const offset of offsetsWithin(Math.ceil(cavern.r / ROW_HEIGHT))) {
    const tile = cavern.tile + offset;
    if (distanceToTile(cavern, tile) <= cavern.r && !generator.isPillar(tile)) open(world, tile);
  }
  if (lit) light(world, hub, []);
}

export function placeTorch(world: World, tile: Tile): void {
  if (world.connected.has(tile) && isVacant(world, tile) && hasRoomForFixture(world, tile)) setNewTorch(world, tile);
}

export function layWickTo(world: World, { hub }: Of<'wick'>): void {
  const cavern = world.terrain.generator.level.hubs[hub];
  if (cavern === undefined) return;
  const parent = flameReachOf(world).parents[hub];
  if (parent !== CAMP_HAVEN && world.lanterns[parent] !== Lantern.lit) {
    layWickTo(world, { hub: parent });
    openHub(world, { hub: parent, lit: true });
  }
  for (let last = havenTile(world, parent); last !== cavern.tile; ) {
    const tile = last + NEIGHBOURS[sideOf(last, centreOf(cavern.tile))];
    open(world, tile);
    if (!isLit(world, tile) || tile === cavern.tile) placeTorch(world, last);
    last = tile;
  }
  openHub(world, { hub, lit: false });
}
