import { type ItemUse, itemUse } from '../../../shared/content/catalog.ts';
import type { ServerEnemy } from '../../../shared/features/enemies/state.ts';
import type { Wall } from '../../../shared/features/walls/state.ts';
import { spendable } from '../../../shared/game/costs.ts';
import type { Player } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import type { Tile } from '../../../shared/hex/tile.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { dismantle, workOn } from '../../world/fixtures.ts';
import { moveItems, pay } from '../../world/items.ts';
import type { Editable } from '../../world/tracked.ts';
import type { World } from '../../world/world.ts';
import { wallStrikesBack } from '../charms/effects.ts';

export function wallAt(world: World, tile: Tile): Wall | undefined {
  const fixture = world.fixtures.get(tile);
  return fixture?.kind === 'wall' ? fixture : undefined;
}

function fullHpOf(world: World, wall: Wall): number {
  return itemUse(world.catalog, wall.item, 'wall')?.hp ?? wall.hp;
}

export function buildWall(
  world: World,
  item: string,
  { use, builder }: { use: ItemUse<'wall'>; builder: Player },
): Wall {
  const owed = world.wallDamage.get(item) ?? 0;
  const damage = Math.min(owed, use.hp - 1);
  if (owed > damage) world.wallDamage.set(item, owed - damage);
  else world.wallDamage.delete(item);
  const hasSconce = statsOf(world.catalog, builder).wallSconce >= 1;
  return {
    kind: 'wall',
    item,
    hp: use.hp - damage,
    root: '',
    mending: 0,
    builder: builder.id,
    hasSconce,
    burning: false,
  };
}

/**
 * Remembers a removed wall's damage. Items have no state of their own, so the next wall of its kind that is built gets
 * it.
 */
export function keepWallDamage(world: World, wall: Wall): void {
  const damage = fullHpOf(world, wall) - wall.hp;
  if (damage > 0) world.wallDamage.set(wall.item, (world.wallDamage.get(wall.item) ?? 0) + damage);
}

export function damageWall(world: World, tile: Tile, wall: Wall, damage: number, by?: ServerEnemy): void {
  world.fixtures.edit(tile, wall).hp -= damage;
  if (wall.hp <= 0) dismantle(world, tile, world.ledger.spent);
  else startMending(world, tile, wall);
  wallStrikesBack(world, tile, wall, by);
}

function startMending(world: World, tile: Tile, wall: Wall): void {
  if ((wall.root !== '' || wall.mending > 0) && !world.timers.has(tile))
    world.timers.set(tile, world.tick + TICKS_PER_SECOND);
}

/** One second of a wall's repair, and of its root's healing. */
export function mendWall(world: World, tile: Tile, wall: Editable<Wall>): void {
  const { rootedWallHealPerSecond, wallRepairSeconds } = world.catalog.balance.world;
  const fullHp = fullHpOf(world, wall);
  const repaired = Math.min(wall.mending, Math.ceil(fullHp / wallRepairSeconds));
  wall.hp = Math.min(Math.max(fullHp, wall.hp), wall.hp + repaired + (wall.root === '' ? 0 : rootedWallHealPerSecond));
  wall.mending = wall.hp < fullHp ? wall.mending - repaired : 0;
  if (wall.hp < fullHp) startMending(world, tile, wall);
}

export function repairWall(world: World, player: Player, { tile }: ActionOf<'repairWall'>): Refusal | undefined {
  return workOn(world, player, tile, 'wall', (wall) => {
    const use = itemUse(world.catalog, wall.item, 'wall');
    if (use === undefined || wall.hp >= use.hp || wall.mending > 0) return { reason: 'not-needed' };
    const refusal = pay(world, player, use.repair);
    if (refusal !== undefined) return refusal;
    wall.mending = use.hp - wall.hp;
    startMending(world, tile, wall);
  });
}

export function bindWall(world: World, player: Player, { tile }: ActionOf<'bind'>): Refusal | undefined {
  return workOn(world, player, tile, 'wall', (wall) => {
    const roots = world.catalog.content.items.filter((item) => item.use?.kind === 'root');
    const atHand = spendable(world, player);
    const root = roots.find((item) => atHand.has(item.id)) ?? roots[0];
    if (wall.root !== '' || root === undefined) return { reason: 'not-needed' };
    const refusal = pay(world, player, { [root.id]: 1 }, world.ledger.placed);
    if (refusal !== undefined) return refusal;
    wall.root = root.id;
    startMending(world, tile, wall);
  });
}

export function unbindWall(world: World, player: Player, { tile }: ActionOf<'unbind'>): Refusal | undefined {
  return workOn(world, player, tile, 'wall', (wall) => {
    if (wall.root === '') return { reason: 'not-needed' };
    moveItems(world, world.ledger.placed, player.bag, wall.root, 1);
    wall.root = '';
  });
}
