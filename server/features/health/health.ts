import { havenAt } from '../../../shared/game/places.ts';
import { TICKS_PER_SECOND, ticksIn } from '../../../shared/game/time.ts';
import { offsetsWithin, tileUnder } from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import { announce, type Placed, type Player, tell, type World } from '../../world/world.ts';

const GAS_REACH = offsetsWithin(1);
const SPRING_REACH = offsetsWithin(2);

export function heal(world: World, player: Player, hp: number): void {
  player.hp = Math.min(world.catalog.balance.player.hp, player.hp + hp);
}

export function hurtPlayer(world: World, player: Player, baseDamage: number): void {
  const { balance } = world.catalog;
  const damage = Math.round(baseDamage * balance.difficulty[world.status.options.difficulty].damage);
  if (damage === 0 || player.hp === 0 || world.tick < player.safeUntilTick) return;
  player.safeUntilTick = world.tick + ticksIn(balance.player.graceSeconds);
  if (player.recallTicks > 0) tell(world, player, { type: 'recallInterrupted' });
  player.recallTicks = 0;
  if (damage < player.hp) player.hp -= damage;
  else if (world.horde === null) putDown(world, player);
  else player.hp = balance.player.hp;
}

export function putDown(world: World, player: Player): void {
  const { downSeconds, downAloneSeconds } = world.catalog.balance.player;
  player.hp = 0;
  player.use = Use.none;
  player.recallTicks = 0;
  const hasRescuer = [...world.crew.values()].some((other) => other.hp > 0);
  player.downTicks = ticksIn(hasRescuer ? downSeconds : downAloneSeconds);
  announce(world, { type: 'down', player: player.id, name: player.name });
}

function isNear(world: World, player: Player, kind: Placed['kind'], reach: number[]): boolean {
  const tile = tileUnder(player.x, player.y);
  return world.fixtures.size > 0 && reach.some((step) => world.fixtures.get(tile + step)?.kind === kind);
}

/** Once a second, havens and springs heal and gas hurts. */
export function applySurroundings(world: World): void {
  if (world.tick % TICKS_PER_SECOND !== 0) return;
  const { balance } = world.catalog;
  for (const player of world.crew.values()) {
    if (isNear(world, player, 'gas', GAS_REACH)) hurtPlayer(world, player, balance.world.gasDamagePerSecond);
    if (player.hp === 0 || player.hp >= balance.player.hp) continue;
    if (havenAt(world, player) !== undefined || isNear(world, player, 'spring', SPRING_REACH)) {
      heal(world, player, balance.player.restHealPerSecond);
    }
  }
}
