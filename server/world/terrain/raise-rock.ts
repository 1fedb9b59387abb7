import type { ServerEnemy } from '../../../shared/features/enemies/state.ts';
import { flameAt } from '../../../shared/features/wick/light.ts';
import { fixtureKindOf } from '../../../shared/game/fixtures.ts';
import type { Player } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import { distanceToTile } from '../../../shared/hex/plane.ts';
import { isSurface, NEIGHBOURS, TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import { STILL } from '../../../shared/protocol/input.ts';
import { dismantle, isVacant } from '../fixtures.ts';
import type { World } from '../world.ts';

/** A tile that is nearer than this to a player never turns to rock. */
const CLEARANCE = 1.25 * TILE_SIZE;

/** Whether a tile's open neighbours form one unbroken arc, so that any path through it can go round it. */
function canBeGoneRound({ terrain }: World, tile: Tile): boolean {
  const isOpen = NEIGHBOURS.map((step) => isSurface(tile + step) || terrain.dug.has(tile + step));
  return isOpen.filter((open, side) => open && !isOpen[(side + 5) % 6]).length <= 1;
}

/** Whether a tile is near a player, or near where their own screen may have them by the time that it shows the rock. */
function isInTheWay({ catalog }: World, player: Player, tile: Tile): boolean {
  const ticks = player.move === STILL ? 0 : player.lagTicks;
  const ahead = (ticks * statsOf(catalog, player).tilesPerSecond * TILE_SIZE) / TICKS_PER_SECOND;
  return distanceToTile(player, tile) < CLEARANCE + ahead;
}

function isProtected(world: World, tile: Tile): boolean {
  const fixture = world.fixtures.get(tile);
  const isUnder = ({ from, to, isBuried }: ServerEnemy): boolean => !isBuried && (from === tile || to === tile);
  return (
    tile === world.status.digFront ||
    world.gravesByTile.has(tile) ||
    flameAt(world, tile) !== undefined ||
    (fixture === undefined ? !isVacant(world, tile) : fixtureKindOf(fixture).isSpared || fixture.kind === 'torch') ||
    NEIGHBOURS.some((step) => world.terrain.loose.has(tile + step)) ||
    [...world.crew.values()].some((player) => isInTheWay(world, player, tile)) ||
    [...world.enemies.values()].some(isUnder) ||
    [...world.stands.values()].some(({ braziers }) => braziers.some((brazier) => brazier.tile === tile)) ||
    world.wick.runsThrough(tile)
  );
}

export function mayRaiseRockAt(world: World, tile: Tile): boolean {
  return world.connected.has(tile) && canBeGoneRound(world, tile) && !isProtected(world, tile);
}

/** Fills one open tile with plain rock, unless that could strand or bury anything, or cut the wick. True if it did. */
export function raiseRock(world: World, tile: Tile): boolean {
  const { terrain } = world;
  if (!mayRaiseRockAt(world, tile)) return false;
  const plain = terrain.generator.plainRockAt(tile);
  dismantle(world, tile, world.stash);
  world.connected.delete(tile);
  world.refilled.add(tile);
  if (terrain.generatedAt(tile) === plain) terrain.restore(tile);
  else terrain.set(tile, plain);
  return true;
}
