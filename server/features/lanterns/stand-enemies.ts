import { GNAW } from '../../../shared/features/enemies/attacks.ts';
import type { ServerEnemy } from '../../../shared/features/enemies/state.ts';
import { isGuardian } from '../../../shared/features/lanterns/terms.ts';
import { announce } from '../../world/changes.ts';
import type { World } from '../../world/world.ts';

/* What the enemies of a stand do to it. */

/** Each of its wave that dies feeds the lantern. */
export function countSlain(world: World, enemy: ServerEnemy): void {
  const stand = world.stands.get(enemy.stand);
  if (stand === undefined) return;
  if (!isGuardian(world, enemy)) {
    stand.slain++;
    stand.flame = Math.min(1, stand.flame + world.catalog.balance.spawning.standFeeding / Math.max(1, stand.waveSize));
    return;
  }
  stand.guardianSlain = true;
  announce(world, { type: 'guardianSlain', kind: enemy.kind.id });
}

/** Does nothing unless the enemy was aiming at its stand's lantern. A larger one does more. */
export function strikeLantern(world: World, enemy: ServerEnemy): void {
  const stand = world.stands.get(enemy.stand);
  if (
    stand === undefined ||
    enemy.attack !== GNAW ||
    enemy.aim !== world.terrain.generator.level.hubs[enemy.stand].tile
  )
    return;
  const { difficulty, spawning } = world.catalog.balance;
  stand.flame = Math.max(
    0,
    stand.flame - (enemy.kind.size * difficulty[world.status.options.difficulty].damage) / spawning.lanternBlows,
  );
}
