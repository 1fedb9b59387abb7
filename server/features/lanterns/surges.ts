import { retryShareOf } from '../../../shared/features/lanterns/stars.ts';
import type { ServerStand } from '../../../shared/features/lanterns/state.ts';
import { isGuardian } from '../../../shared/features/lanterns/terms.ts';
import type { Player } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { lerp } from '../../../shared/hex/plane.ts';
import { crewWeight, takingPart } from '../../world/taking-part.ts';
import type { World } from '../../world/world.ts';
import { markPack } from '../enemies/packs.ts';
import { dropRock } from './rockfall.ts';

/*
 * A stand's wave comes in surges, each thicker than the last, with a breather between. Packs come as fast as the crew
 * kills them, so a strong crew is pressed harder and is done sooner.
 */

const PACK_WARNING_SECONDS = 2;
const LEAST_PACK = 2;

/** How many enemies of the wave have been sent by the end of this surge. Each surge is larger than the one before. */
function sentBy({ waveSize, surges }: ServerStand, surge: number): number {
  return Math.round((waveSize * surge * (surge + 3)) / (surges * (surges + 3)));
}

/** How many enemies of a stand's wave are alive, or marked to come. */
function underWay(world: World, hub: number): number {
  let count = world.status.packs.reduce((sum, pack) => sum + (pack.stand === hub ? pack.size : 0), 0);
  for (const enemy of world.enemies.values()) if (enemy.stand === hub && !isGuardian(world, enemy)) count++;
  return count;
}

/** How many enemies may attack the crew at once. It is fewer while the crew is hurt. */
function crowdFor(world: World, hub: number, stand: ServerStand, defenders: Player[], fighters: number): number {
  const { standSmother, standClimax, standMercy, capPerWorld } = world.catalog.balance.spawning;
  const health =
    defenders.reduce((sum, each) => sum + each.hp / statsOf(world.catalog, each).maxHp, 0) / defenders.length;
  const mercy = lerp(standMercy, 1, Math.max(0, Math.min(2 * health - 1, 1)));
  const climax = lerp(1, standClimax, (stand.surge - 1) / Math.max(1, stand.surges - 1));
  return Math.min(capPerWorld, standSmother * (fighters + 1) * climax * mercy * retryShareOf(world, hub));
}

/** Sends a wave's surges. Only slain enemies count toward the wave, so one that a fill removed is sent again. */
export function sendSurges(world: World, hub: number, stand: ServerStand, defenders: Player[]): ServerStand['stalled'] {
  const { spawning, director } = world.catalog.balance;
  const fighters = Math.max(
    1,
    crewWeight(
      world,
      takingPart(world).filter((player) => defenders.includes(player)),
    ),
  );
  if (stand.surge < stand.surges && stand.slain >= sentBy(stand, stand.surge)) {
    stand.surge++;
    stand.breatherUntilTick = world.tick + ticksIn(spawning.standBreatherSeconds);
    dropRock(world, hub, stand);
  }
  if (world.tick < stand.breatherUntilTick) return 'breather';
  const unslain = underWay(world, hub);
  const unsent = sentBy(stand, stand.surge) - stand.slain - unslain;
  if (unsent <= 0)
    return unslain > 0 &&
      !world.status.packs.some((pack) => pack.stand === hub) &&
      stand.slain > sentBy(stand, stand.surge - 1)
      ? 'smothered'
      : null;
  const room = Math.ceil(crowdFor(world, hub, stand, defenders, fighters)) - unslain;
  const size = Math.min(director.packSize + Math.floor(fighters) - 1, unsent);
  if (room >= size || (unslain === 0 && room > 0) || room >= Math.max(LEAST_PACK, unslain)) {
    markPack(world, world.terrain.generator.level.hubs[hub], Math.min(size, room), PACK_WARNING_SECONDS, hub);
  }
  return null;
}
