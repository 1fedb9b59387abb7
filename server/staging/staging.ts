import { lanternTerms } from '../../shared/features/lanterns/terms.ts';
import { ticksIn } from '../../shared/game/time.ts';
import { distanceToTile } from '../../shared/hex/plane.ts';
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
} from '../../shared/hex/tile.ts';
import type { Staging } from '../../shared/protocol/staging.ts';
import { FIRST_MATERIAL } from '../../shared/worldgen/generator.ts';
import { setDurability } from '../features/digging/picks.ts';
import { addEnemy, isDarkFloor } from '../features/enemies/enemies.ts';
import { standUp } from '../features/falling/falling.ts';
import { putDown } from '../features/health/health.ts';
import { light, SENDING_SHARE } from '../features/lanterns/lanterns.ts';
import { writeFill } from '../world/fill.ts';
import { afterOpening } from '../world/hollows.ts';
import { mint } from '../world/items.ts';
import { moveTo } from '../world/placement.ts';
import { finish } from '../world/work.ts';
import type { World } from '../world/world.ts';

type Of<Type extends Staging['type']> = Extract<Staging, { type: Type }>;

/** Sets a scene for a test. What names nothing that exists does nothing. */
export function stage(world: World, staging: Staging): void {
  const player = 'player' in staging && staging.player !== undefined ? world.players.get(staging.player) : undefined;
  if (player !== undefined) world.unsaved.players.add(player.id);
  switch (staging.type) {
    case 'cave':
      openShaft(world, staging.tile);
      for (const offset of offsetsWithin(staging.radius)) open(world, staging.tile + offset);
      break;
    case 'tunnels':
      openTunnels(world, staging.tiles);
      break;
    case 'rock':
      placeRock(world, staging);
      break;
    case 'teleport':
      if (player !== undefined) moveTo(world, player, staging.tile);
      break;
    case 'give':
      for (const [item, count] of Object.entries(staging.items)) {
        const tool = world.catalog.tools.get(item);
        if (tool === undefined) mint(world, player?.bag ?? world.stash, { [item]: count });
        else if (player !== undefined) setDurability(world, player, item, tool.durability);
      }
      break;
    case 'health':
      if (player !== undefined && staging.hp > 0) standUp(world, player, staging.hp);
      else if (player !== undefined) putDown(world, player);
      break;
    case 'enemy': {
      const kind = world.catalog.enemies.get(staging.kind);
      if (kind && isDarkFloor(world, staging.tile) && !world.enemiesByTile.has(staging.tile))
        addEnemy(world, kind, staging.tile);
      break;
    }
    case 'horde':
      // It lasts, so `Horde` keeps it up.
      break;
    case 'hub':
      openHub(world, staging);
      break;
    case 'stand':
      hurryStand(world, staging);
      break;
  }
}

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

/** Every fourth row and column, which opens seven tiles in sixteen. */
function openTunnels(world: World, tiles: number): void {
  const rows = Math.min(ROCK_ROWS, Math.ceil(Math.sqrt(tiles)));
  const halfWidth = Math.ceil((tiles * 16) / 7 / rows / 2);
  for (let row = 0; row < rows && world.connected.size < tiles; row++) {
    for (let column = -halfWidth; column <= halfWidth; column++) {
      if (row % 4 === 3 || column % 4 === 0) open(world, tileAtColumn(column, row));
    }
  }
}

function placeRock(world: World, { tile, material }: Of<'rock'>): void {
  const index = world.terrain.generator.genesis.materialIds.indexOf(material);
  if (index < 0 || isSurface(tile)) return;
  if (world.connected.has(tile)) {
    const plan = world.connected.clone();
    plan.delete(tile);
    finish(writeFill(world, plan));
  }
  if (!world.connected.has(tile)) world.terrain.set(tile, FIRST_MATERIAL + index);
}

function openHub(world: World, { hub, lit }: Of<'hub'>): void {
  const cavern = world.terrain.generator.level.hubs[hub];
  if (cavern === undefined) return;
  openShaft(world, cavern.tile);
  for (const offset of offsetsWithin(Math.ceil(cavern.r / ROW_HEIGHT))) {
    if (distanceToTile(cavern, cavern.tile + offset) <= cavern.r) open(world, cavern.tile + offset);
  }
  if (lit) light(world, hub, []);
}

function hurryStand(world: World, { hub, progress }: Of<'stand'>): void {
  const stand = world.stands.get(hub);
  if (stand === undefined) return;
  const { standSeconds } = lanternTerms(world.catalog, world.terrain.generator.level, hub);
  Object.assign(stand, {
    progress,
    sent: Math.min(1, progress / SENDING_SHARE),
    ticks: Math.round(progress * ticksIn(standSeconds)),
  });
}
