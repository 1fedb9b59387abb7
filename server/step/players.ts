import { CAMP_HAVEN } from '../../shared/features/travel/havens.ts';
import { type Player, playerCodec } from '../../shared/game/player.ts';
import { tileUnder } from '../../shared/hex/tile.ts';
import { Use } from '../../shared/protocol/input.ts';
import { shareCrewPicks } from '../features/digging/picks.ts';
import { clearGravestonesOf } from '../features/falling/gravestones.ts';
import { welcomeIfLate } from '../features/welcome/welcome.ts';
import { announce } from '../world/changes.ts';
import { moveAll } from '../world/items.ts';
import { isStandable, moveTo, moveToHaven } from '../world/placement.ts';
import type { World } from '../world/world.ts';

export function join(world: World, id: number, name: string): Player {
  const known = world.players.editById(id);
  const player = known ?? addPlayer(world, id, name);
  welcomeIfLate(world, player, known === undefined);
  player.name = name;
  player.actedTick = world.tick;
  const tile = tileUnder(player.x, player.y);
  if (!isStandable(world, tile)) moveTo(world, player, tile);
  if (world.crew.has(id)) return player;
  player.isAway = false;
  player.lagTicks = 0;
  world.crew.set(id, player);
  shareCrewPicks(world, player);
  announce(world, { type: 'joined', player: id, name });
  return player;
}

export function leave(world: World, id: number): void {
  const player = world.crew.get(id);
  if (player === undefined) return;
  player.use = Use.none;
  player.recallTicks = 0;
  world.crew.delete(id);
  player.blows = [];
  world.distances.forget(id);
  world.players.edit(player);
  announce(world, { type: 'left', player: id, name: player.name });
}

export function setPresence(world: World, id: number, isAway: boolean): void {
  const player = world.crew.get(id);
  if (player === undefined) return;
  player.isAway = isAway;
  // Cancel the recall of a player who is away, since nothing could interrupt it.
  if (isAway) player.recallTicks = 0;
}

export function retire(world: World, id: number): void {
  if (!world.players.has(id)) return;
  leave(world, id);
  stashThingsOf(world, id);
  world.players.delete(id);
}

/** Moves a player's bag, and what lies in their gravestones, to the stash. */
export function stashThingsOf(world: World, id: number): void {
  const player = world.players.editById(id);
  if (player !== undefined) moveAll(world, player.bag, world.stash);
  clearGravestonesOf(world, id, world.stash);
}

function addPlayer(world: World, id: number, name: string): Player {
  const player = playerCodec.decode({ id, name, hp: world.catalog.balance.player.hp });
  moveToHaven(world, player, CAMP_HAVEN);
  world.players.set(id, player);
  return player;
}
