import { lanternTerms } from '../../../shared/features/lanterns/terms.ts';
import type { Player } from '../../../shared/game/player.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import type { Staging } from '../../../shared/protocol/staging.ts';
import { setDurability } from '../../features/digging/picks.ts';
import { addEnemy, isUnderground } from '../../features/enemies/enemies.ts';
import { markWave } from '../../features/enemies/packs.ts';
import { standUp } from '../../features/falling/falling.ts';
import { putDown } from '../../features/health/health.ts';
import { mint } from '../../world/items.ts';
import { moveTo } from '../../world/placement.ts';
import type { World } from '../../world/world.ts';
import { layWickTo, openCave, openHub, openTunnels, placeRock, placeTorch } from './ground.ts';
import { topUpHorde } from './horde.ts';

type Stagers = {
  [Type in Staging['type']]: (world: World, staging: Extract<Staging, { type: Type }>, player?: Player) => void;
};

const STAGERS: Stagers = {
  cave: openCave,
  tunnels: openTunnels,
  rock: placeRock,
  hub: openHub,
  wick: layWickTo,
  torch: (world, { tile }) => placeTorch(world, tile),
  teleport: (world, { tile }, player) => player && moveTo(world, player, tile),
  give(world, { items }, player) {
    for (const [item, count] of Object.entries(items)) {
      const tool = world.catalog.tools.get(item);
      if (tool === undefined) mint(world, player?.bag ?? world.stash, { [item]: count });
      else if (player !== undefined) setDurability(world, player, item, tool.durability);
    }
  },
  health: (world, { hp }, player) =>
    player && (hp > 0 ? standUp(world, player, hp) : putDown(world, player, 'staging')),
  charms: (_, { charms }, player) => player && Object.assign(player, { charms, worn: charms }),
  enemy(world, { kind: id, tile }) {
    const kind = world.catalog.enemies.get(id);
    if (kind && isUnderground(world, tile) && !world.enemiesByTile.has(tile)) addEnemy(world, kind, tile);
  },
  wound(world, { kind, share }) {
    for (const enemy of [...world.enemies.values()].filter((each) => each.kind.id === kind)) {
      world.enemies.edit(enemy).hp = Math.max(1, Math.round(enemy.kind.hp * share));
    }
  },
  wave: markWave,
  horde: topUpHorde,
  stand(world, { hub, progress }) {
    const stand = world.stands.get(hub);
    if (stand === undefined) return;
    const { standSeconds } = lanternTerms(world.catalog, world.terrain.generator.level, hub);
    stand.ticks = Math.round(progress * ticksIn(standSeconds));
    stand.slain = Math.ceil(stand.waveSize * progress);
    stand.surge = Math.max(1, Math.ceil(stand.surges * progress));
  },
};

/** Sets a scene for a test. A room refuses one with an unknown id before it gets here. */
export function stage(world: World, staging: Staging): void {
  const player =
    'player' in staging && staging.player !== undefined ? world.players.editById(staging.player) : undefined;
  STAGERS[staging.type](world, staging as never, player);
}
