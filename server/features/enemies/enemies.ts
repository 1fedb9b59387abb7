import type { EnemyKind } from '../../../shared/features/enemies/content.ts';
import { newEnemy, type ServerEnemy, Stance, stanceTicks } from '../../../shared/features/enemies/state.ts';
import type { Player } from '../../../shared/game/player.ts';
import { NEIGHBOURS, rowOf, type Side, type Tile } from '../../../shared/hex/tile.ts';
import { tell } from '../../world/changes.ts';
import { mint } from '../../world/items.ts';
import type { Occupants } from '../../world/occupants.ts';
import type { World } from '../../world/world.ts';

export const NO_STAND = -1;

/** Whether the ground is such that an enemy could be there: open, and below daylight. */
export function isDarkFloor(world: World, tile: Tile): boolean {
  return world.connected.has(tile) && rowOf(tile) >= world.catalog.balance.spawning.daylightRows;
}

export function addEnemy(world: World, kind: EnemyKind, tile: Tile, stand = NO_STAND): void {
  const enemy = Object.assign(newEnemy(world.nextId++, kind, kind.hp, tile, world.tick), { stand, chargeLeft: 0 });
  world.enemies.set(enemy.id, enemy);
  world.enemiesByTile.set(tile, enemy);
  world.changes.enemies.push(enemy);
}

export function removeEnemy(world: World, enemy: ServerEnemy): void {
  world.enemies.delete(enemy.id);
  world.enemiesByTile.delete(enemy.to);
  world.changes.enemies.push(enemy);
}

/** Starts its next stretch: a step toward `side` if it walks or charges, and else a while on the spot. */
export function setCourse(world: World, enemy: ServerEnemy, stance: Stance, side: Side = enemy.side): void {
  enemy.from = enemy.to;
  if (stance === Stance.walk || stance === Stance.charge) {
    world.enemiesByTile.delete(enemy.from);
    enemy.to = enemy.from + NEIGHBOURS[side];
    world.enemiesByTile.set(enemy.to, enemy);
  }
  if (stance !== Stance.idle || enemy.stance !== Stance.idle || side !== enemy.side) world.changes.enemies.push(enemy);
  enemy.stance = stance;
  enemy.side = side;
  enemy.since = world.tick;
  enemy.until = world.tick + stanceTicks(enemy.kind, stance);
}

/** All harm to an enemy, and so every kill, passes through here. */
export function hurtEnemy(world: World, enemy: ServerEnemy, damage: number, by: Player | undefined): void {
  enemy.hp = Math.max(0, enemy.hp - damage);
  world.changes.enemies.push(enemy);
  if (enemy.hp > 0) return;
  removeEnemy(world, enemy);
  world.deeds.kills++;
  const stand = world.stands.get(enemy.stand);
  if (stand !== undefined && enemy.kind.id === world.catalog.content.lanterns.heart.guardian)
    stand.guardianSlain = true;
  if (by === undefined) return;
  by.deeds.kills++;
  const { drop } = enemy.kind;
  if (drop === undefined || world.random.next() >= drop.chance) return;
  const items = { [drop.item]: 1 };
  mint(world, by.bag, items);
  tell(world, by, { type: 'gained', from: 'enemy', items });
}

export const ENEMIES_ON_THE_GROUND: Occupants = {
  tiles: (world) => [...world.enemies.values()].map(({ to }) => ['an enemy', to]),
  spared: () => [],
  clearOut(world, isBuried) {
    for (const enemy of world.enemies.values())
      if (isBuried(enemy.from) || isBuried(enemy.to)) removeEnemy(world, enemy);
  },
};
