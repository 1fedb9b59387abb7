import { difficultyOf } from '../../../shared/game/difficulty.ts';
import type { Player } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { Use } from '../../../shared/protocol/input.ts';
import { announce, tell } from '../../world/changes.ts';
import type { World } from '../../world/world.ts';

/** For each kind of damage: whether it leaves a moment in which no other lands. */
const DAMAGE = {
  blow: { givesGrace: true },
  shot: { givesGrace: true },
  burst: { givesGrace: true },
  gas: { givesGrace: false },
};
export type DamageKind = keyof typeof DAMAGE;

export function heal(world: World, player: Player, hp: number): void {
  const missing = Math.max(0, statsOf(world.catalog, player).maxHp - player.hp);
  player.hp += Math.min(missing, Math.round(hp));
}

/** All harm to a player passes through here. */
export function hurtPlayer(world: World, player: Player, baseDamage: number, kind: DamageKind): void {
  const { balance } = world.catalog;
  const { harm } = statsOf(world.catalog, player);
  const damage = Math.round(baseDamage * harm * difficultyOf(world).damage);
  if (damage === 0 || player.hp === 0 || world.tick < player.safeUntilTick) return;
  if (DAMAGE[kind].givesGrace) player.safeUntilTick = world.tick + ticksIn(balance.player.graceSeconds);
  if (player.recallTicks > 0) tell(world, player, { type: 'recallInterrupted' });
  player.recallTicks = 0;
  if (damage < player.hp) player.hp -= damage;
  else putDown(world, player);
}

export function putDown(world: World, player: Player): void {
  const { downSeconds, downAloneSeconds } = world.catalog.balance.player;
  player.hp = 0;
  player.use = Use.none;
  player.recallTicks = 0;
  player.meal = '';
  player.deeds.downs++;
  world.deeds.downs++;
  const hasRescuer = [...world.crew.values()].some((other) => other.hp > 0);
  player.downTicks = ticksIn(hasRescuer ? downSeconds : downAloneSeconds);
  announce(world, { type: 'down', player: player.id, name: player.name });
}
