import { itemUse } from '../../../shared/content/catalog.ts';
import type { Wall } from '../../../shared/features/walls/state.ts';
import type { Player } from '../../../shared/game/player.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import type { Tile } from '../../../shared/hex/tile.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { workOn } from '../../world/building.ts';
import { dismantle, touchFixture } from '../../world/fixtures.ts';
import { moveItems, pay } from '../../world/items.ts';
import type { World } from '../../world/world.ts';

export function wallAt(world: World, tile: Tile): Wall | undefined {
  const fixture = world.fixtures.size > 0 ? world.fixtures.get(tile) : undefined;
  return fixture?.kind === 'wall' ? fixture : undefined;
}

export function damageWall(world: World, tile: Tile, wall: Wall, damage: number): void {
  wall.hp -= damage;
  touchFixture(world, tile);
  if (wall.hp <= 0) dismantle(world, tile, world.ledger.spent);
  else startHealing(world, tile, wall);
}

function startHealing(world: World, tile: Tile, wall: Wall): void {
  if (wall.root !== '' && !world.timers.has(tile)) world.timers.set(tile, world.tick + TICKS_PER_SECOND);
}

/** One second of a rooted wall's healing. */
export function healWall(world: World, tile: Tile, wall: Wall): void {
  const fullHp = itemUse(world.catalog, wall.item, 'wall')?.hp ?? wall.hp;
  if (wall.root === '' || wall.hp >= fullHp) return;
  wall.hp = Math.min(fullHp, wall.hp + world.catalog.balance.world.rootedWallHealPerSecond);
  touchFixture(world, tile);
  startHealing(world, tile, wall);
}

export function repairWall(world: World, player: Player, { tile }: ActionOf<'repairWall'>): Refusal | undefined {
  return workOn(world, player, tile, 'wall', (wall) => {
    const use = itemUse(world.catalog, wall.item, 'wall');
    if (use === undefined || wall.hp >= use.hp) return { reason: 'not-needed' };
    const refusal = pay(world, player, use.repair);
    if (refusal === undefined) wall.hp = use.hp;
    return refusal;
  });
}

export function bindWall(world: World, player: Player, { tile }: ActionOf<'bind'>): Refusal | undefined {
  return workOn(world, player, tile, 'wall', (wall) => {
    const roots = world.catalog.content.items.filter((item) => item.use?.kind === 'root');
    const root = roots.find((item) => player.bag.has(item.id)) ?? roots[0];
    if (wall.root !== '' || root === undefined) return { reason: 'not-needed' };
    const refusal = pay(world, player, { [root.id]: 1 }, world.ledger.placed);
    if (refusal !== undefined) return refusal;
    wall.root = root.id;
    startHealing(world, tile, wall);
  });
}

export function unbindWall(world: World, player: Player, { tile }: ActionOf<'unbind'>): Refusal | undefined {
  return workOn(world, player, tile, 'wall', (wall) => {
    if (wall.root === '') return { reason: 'not-needed' };
    moveItems(world, world.ledger.placed, player.bag, wall.root, 1);
    wall.root = '';
  });
}
