// Lag compensation for harm to players: a blow is judged by where its target stood when their screen showed it.

import { type Blow, isUnderBlow, MAX_REWIND_TICKS } from '../../../shared/features/health/blows.ts';
import type { Player } from '../../../shared/game/player.ts';
import { distance, distanceToTile, lerp, type Point } from '../../../shared/hex/plane.ts';
import { centreX, centreY, NO_TILE, TILE_SIZE, type Tile, tileUnder } from '../../../shared/hex/tile.ts';
import { tell } from '../../world/changes.ts';
import type { World } from '../../world/world.ts';
import { canBeHurt, hurtPlayer } from './health.ts';

/** More than the fastest player walks in a tick. */
const MAX_STRIDE = 0.3 * TILE_SIZE;
/** A player this near to a blow is told of it, so that their page can show the hit without waiting for the verdict. */
const TELLING_MARGIN = 0.5 * TILE_SIZE;

export type NewBlow = Pick<Blow, 'x' | 'y' | 'radius' | 'damage' | 'kind'> & Partial<Omit<Blow, 'tick'>>;

/** Whether neither rock nor a wall lies between a tile and a point. A wall on the point's own tile is no shelter. */
export function isInClearLine(world: World, from: Tile, to: Point, overWalls: boolean): boolean {
  const samples = Math.ceil(distanceToTile(to, from) / (TILE_SIZE / 3));
  const end = tileUnder(to.x, to.y);
  for (let sample = 1; sample <= samples; sample++) {
    const tile = tileUnder(lerp(centreX(from), to.x, sample / samples), lerp(centreY(from), to.y, sample / samples));
    if (!world.terrain.isOpen(tile) || (!overWalls && tile !== end && world.fixtures.get(tile)?.kind === 'wall'))
      return false;
  }
  return true;
}

function isSheltered(world: World, player: Player, { from, overWalls }: Blow): boolean {
  return from !== NO_TILE && !isInClearLine(world, from, player, overWalls);
}

/** Lands a blow on a place. For a player with lag, the verdict waits until their inputs reach this tick. */
export function landBlow(world: World, landing: NewBlow, players: Iterable<Player> = world.crew.values()): void {
  for (const player of players) {
    const gap = distance(landing, player) - landing.radius;
    if (gap > (player.lagTicks + 2) * MAX_STRIDE || !canBeHurt(player, world.tick)) continue;
    const blow = { tick: world.tick, from: NO_TILE, overWalls: false, enemy: 0, shot: 0, ...landing };
    if (player.lagTicks === 0) {
      if (judge(world, player, blow) && blow.shot > 0) return;
      continue;
    }
    // Check for shelter now, since this very blow may break the wall before the verdict.
    if (gap <= TELLING_MARGIN && isSheltered(world, player, blow)) continue;
    player.blows.push(blow);
    if (gap <= TELLING_MARGIN)
      tell(world, player, { type: 'blow', at: [Math.round(blow.x), Math.round(blow.y), Math.floor(blow.radius)] });
  }
}

/** Judges, by where the player is now, the blows that landed up to a tick. */
export function judgeBlowsUpTo(world: World, player: Player, tick: number): void {
  while (player.blows.length > 0 && player.blows[0].tick <= tick) judge(world, player, player.blows.shift() as Blow);
}

/**
 * Judges the blows that have waited `MAX_REWIND_TICKS`, so that no client can put a verdict off by what it claims or
 * withholds.
 */
export function judgeOverdueBlows(world: World): void {
  for (const player of world.crew.values()) judgeBlowsUpTo(world, player, world.tick - MAX_REWIND_TICKS);
}

/** Cancels the unjudged blows that an enemy has caused since `tick`, at which its attack was broken off. */
export function callOffAttack(world: World, enemy: number, tick: number): void {
  dropBlows(world, (blow) => blow.enemy === enemy && blow.shot === 0 && blow.tick >= tick);
  for (const shot of world.shots.values()) if (shot.enemy === enemy && shot.since >= tick) endShot(world, shot.id);
}

function judge(world: World, player: Player, blow: Blow): boolean {
  if (!isUnderBlow(blow, player) || isSheltered(world, player, blow)) return false;
  hurtPlayer(world, player, blow);
  if (blow.shot > 0) endShot(world, blow.shot);
  return true;
}

function endShot(world: World, id: number): void {
  world.shots.delete(id);
  dropBlows(world, ({ shot }) => shot === id);
}

function dropBlows(world: World, isVoid: (blow: Blow) => boolean): void {
  for (const player of world.crew.values())
    if (player.blows.some(isVoid)) player.blows = player.blows.filter((blow) => !isVoid(blow));
}
