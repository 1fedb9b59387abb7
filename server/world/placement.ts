import { havenTile, nearestHaven } from '../../shared/features/travel/havens.ts';
import type { Player } from '../../shared/game/player.ts';
import { centreOf, headingX, headingY, sideToward } from '../../shared/hex/plane.ts';
import {
  centreX,
  centreY,
  isInWorld,
  isSurface,
  NEIGHBOURS,
  offsetsWithin,
  type Tile,
  tileUnder,
} from '../../shared/hex/tile.ts';
import { snap } from '../../shared/terrain/movement.ts';
import type { Occupants } from './terrain/occupants.ts';
import type { World } from './world.ts';

const NEARBY = offsetsWithin(8);
const SIDE_BY_SIDE = [3, -1, 1, -2, 2, -3];

export function isStandable(world: World, tile: Tile): boolean {
  return isSurface(tile) ? isInWorld(tile) && world.terrain.isOpen(tile) : world.connected.has(tile);
}

/** The nearest tile that is open and leads to the surface or, with none close by, the nearest haven's. */
export function safeTileNear(world: World, tile: Tile): Tile {
  const offset = NEARBY.find((step) => isStandable(world, tile + step));
  return offset === undefined ? havenTile(world, nearestHaven(world, centreOf(tile))) : tile + offset;
}

export function moveTo(world: World, player: Player, tile: Tile): void {
  const safe = safeTileNear(world, tile);
  player.x = snap(centreX(safe));
  player.y = snap(centreY(safe));
  player.recallTicks = 0;
}

/** Moves a player to an open tile next to a crewmate, behind them if possible, or else to the crewmate's own tile. */
export function moveBeside(world: World, player: Player, mate: Player): void {
  const tile = tileOf(mate);
  const behind = sideToward(-headingX(mate.facing), -headingY(mate.facing));
  const around = [0, 1, 5, 2, 4, 3].map((turn) => tile + NEIGHBOURS[(behind + turn) % 6]);
  moveTo(world, player, around.find((each) => isStandable(world, each)) ?? tile);
}

/** Each player has their own spot around a haven's centre, so that a crew does not arrive in one heap. */
export function moveToHaven(world: World, player: Player, haven: number): void {
  moveTo(world, player, havenTile(world, haven) + SIDE_BY_SIDE[player.id % SIDE_BY_SIDE.length]);
}

const tileOf = ({ x, y }: Player): Tile => tileUnder(x, y);

export const CREW_ON_THE_GROUND: Occupants = {
  tiles: (world) => [...world.crew.values()].map((player) => [`player ${player.id}`, tileOf(player)]),
  spared: (world) => [...world.crew.values()].map(tileOf),
  clearOut(world, isBuried) {
    for (const player of world.crew.values()) if (isBuried(tileOf(player))) moveTo(world, player, tileOf(player));
  },
};
