import type { Blow } from '../../../shared/features/health/blows.ts';
import { difficultyOf } from '../../../shared/game/difficulty.ts';
import type { Player } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { TICK_MS, ticksIn } from '../../../shared/game/time.ts';
import { Use } from '../../../shared/protocol/input.ts';
import { announce, tell } from '../../world/changes.ts';
import { companionsWith, takingPart } from '../../world/taking-part.ts';
import type { World } from '../../world/world.ts';
import { drainByWound } from '../lanterns/flame.ts';

/** For each kind of harm: whether it leaves the player invulnerable for a moment. */
const GIVES_GRACE: Record<Blow['kind'], boolean> = { blow: true, shot: true, burst: true, gas: false };

export function heal(world: World, player: Player, hp: number): void {
  const missing = Math.max(0, statsOf(world.catalog, player).maxHp - player.hp);
  player.hp += Math.min(missing, Math.round(hp));
}

export function canBeHurt({ hp, isAway, safeUntilTick }: Player, tick: number): boolean {
  return hp > 0 && !isAway && tick >= safeUntilTick;
}

/** All harm to a player passes through here. */
export function hurtPlayer(
  world: World,
  player: Player,
  { damage: baseDamage, kind, tick, enemy }: Pick<Blow, 'damage' | 'kind' | 'tick' | 'enemy'>,
): void {
  const { balance } = world.catalog;
  const { harm } = statsOf(world.catalog, player);
  const damage = Math.round(baseDamage * harm * difficultyOf(world).damage);
  if (damage === 0 || !canBeHurt(player, tick)) return;
  if (GIVES_GRACE[kind]) player.safeUntilTick = tick + ticksIn(balance.player.graceSeconds);
  if (player.recallTicks > 0) tell(world, player, { type: 'recallInterrupted' });
  player.recallTicks = 0;
  drainByWound(world, player, Math.min(damage, player.hp));
  if (damage < player.hp) player.hp -= damage;
  else putDown(world, player, causeOf(world, kind, enemy));
}

/** An enemy that burst, or that died while its shot flew, is no longer there to be named. */
function causeOf({ enemies }: World, kind: Blow['kind'], enemy: number): string {
  return enemy > 0 ? `${kind} from ${enemies.get(enemy)?.kind.id ?? 'an enemy that is gone'}` : kind;
}

export function putDown(world: World, player: Player, cause: string): void {
  const { downSeconds, downAloneSeconds } = world.catalog.balance.player;
  player.hp = 0;
  player.use = Use.none;
  player.recallTicks = 0;
  player.meal = '';
  player.deeds.downs++;
  world.deeds.downs++;
  const hasRescuer = [...takingPart(world), ...companionsWith(world, [player])].some((other) => other.hp > 0);
  player.downTicks = ticksIn(hasRescuer ? downSeconds : downAloneSeconds);
  world.changes.downs.push({ player: player.id, cause, lagMs: player.lagTicks * TICK_MS });
  announce(world, { type: 'down', player: player.id, name: player.name });
}
