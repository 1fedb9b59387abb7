import { CAMP_HAVEN } from '../../shared/game/places.ts';
import { NO_TILE, tileUnder } from '../../shared/hex/tile.ts';
import { type Input, STILL, Use } from '../../shared/protocol/input.ts';
import { walk } from '../../shared/terrain/movement.ts';
import { dig, setDurability } from '../features/digging/digging.ts';
import { shoot, swing } from '../features/enemies/swing.ts';
import { NOBODY } from '../features/falling/falling.ts';
import { isStandable, moveTo, moveToHaven } from './placement.ts';
import { announce, noDeeds, type Player, tell, type World } from './world.ts';

/** Hands come to rest this long after the last input, so that one late packet does not make them flicker. */
const REST_AFTER_TICKS = 4;

export function join(world: World, id: number, name: string): void {
  const player = world.players.get(id) ?? welcome(world, id, name);
  player.name = name;
  const tile = tileUnder(player.x, player.y);
  if (!isStandable(world, tile)) moveTo(world, player, tile);
  if (world.crew.has(id)) return;
  world.crew.set(id, player);
  announce(world, { type: 'joined', player: id, name });
}

export function leave(world: World, id: number): void {
  const player = world.crew.get(id);
  if (player === undefined) return;
  player.use = Use.none;
  player.recallTicks = 0;
  world.crew.delete(id);
  world.trails.forget(id);
  world.unsaved.players.add(id);
  announce(world, { type: 'left', player: id, name: player.name });
}

function welcome(world: World, id: number, name: string): Player {
  const player: Player = {
    id,
    name,
    x: 0,
    y: 0,
    facing: 16,
    use: Use.none,
    tool: '',
    hp: world.catalog.balance.player.hp,
    downTicks: 0,
    reviveTicks: 0,
    recallTicks: 0,
    bag: new Map(),
    picks: new Map(),
    lastInputTick: 0,
    readyTick: 0,
    safeUntilTick: 0,
    reviver: NOBODY,
    deeds: noDeeds(),
  };
  moveToHaven(world, player, CAMP_HAVEN);
  const owned = new Set([...world.players.values()].flatMap((other) => [...other.picks.keys()]));
  const tools = [...world.catalog.tools.values()];
  const bestTier = tools.findLast((tool) => owned.has(tool.id))?.tier ?? -1;
  const gift = tools.findLast((tool) => tool.tier < bestTier);
  if (gift !== undefined) {
    setDurability(world, player, gift.id, gift.durability);
    tell(world, player, { type: 'gained', from: 'gift', items: { [gift.id]: 1 } });
  }
  world.players.set(id, player);
  return player;
}

/** The client predicts with the same order: walk, then dig. */
export function applyInput(world: World, player: Player, { move, facing, use, target }: Input): void {
  if (player.hp === 0) return;
  player.lastInputTick = world.tick;
  player.facing = facing;
  player.use = use;
  if (move !== STILL) walk(world, player, move);
  if (use === Use.shoot) shoot(world, player);
  if (use !== Use.swing) return;
  swing(world, player);
  if (target !== NO_TILE) dig(world, player, target);
}

export function restIdleHands(world: World): void {
  for (const player of world.crew.values()) {
    if (world.tick - player.lastInputTick > REST_AFTER_TICKS) player.use = Use.none;
  }
}
