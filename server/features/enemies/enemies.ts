import type { EnemyKind } from '../../../shared/content/play-schema.ts';
import { Stance, stanceTicks } from '../../../shared/game/things.ts';
import { NEIGHBOURS, NO_TILE, rowOf, type Side, type Tile } from '../../../shared/hex/tile.ts';
import { mint } from '../../world/items.ts';
import { type Foe, type Player, tell, type World } from '../../world/world.ts';

export const NO_STAND = -1;

/** Whether the ground is such that an enemy could be there: open, and below daylight. */
export function isDarkFloor(world: World, tile: Tile): boolean {
  return world.connected.has(tile) && rowOf(tile) >= world.catalog.balance.spawning.daylightRows;
}

export function addEnemy(world: World, kind: EnemyKind, tile: Tile, stand = NO_STAND): void {
  const foe: Foe = {
    id: world.nextId++,
    kind,
    hp: kind.hp,
    stance: Stance.idle,
    from: tile,
    to: tile,
    side: 1,
    since: world.tick,
    until: world.tick + stanceTicks(kind, Stance.idle),
    stand,
    aim: NO_TILE,
    chargeLeft: 0,
  };
  world.enemies.set(foe.id, foe);
  world.taken.set(tile, foe);
  world.changes.enemies.push(foe);
}

export function removeEnemy(world: World, foe: Foe): void {
  world.enemies.delete(foe.id);
  world.taken.delete(foe.to);
  world.changes.enemies.push(foe);
}

/** Starts its next stretch: a step toward `side` if it walks or charges, and else a while on the spot. */
export function setCourse(world: World, foe: Foe, stance: Stance, side: Side = foe.side): void {
  foe.from = foe.to;
  if (stance === Stance.walk || stance === Stance.charge) {
    world.taken.delete(foe.from);
    foe.to = foe.from + NEIGHBOURS[side];
    world.taken.set(foe.to, foe);
  }
  if (stance !== Stance.idle || foe.stance !== Stance.idle || side !== foe.side) world.changes.enemies.push(foe);
  foe.stance = stance;
  foe.side = side;
  foe.since = world.tick;
  foe.until = world.tick + stanceTicks(foe.kind, stance);
}

export function hurtEnemy(world: World, foe: Foe, damage: number, by: Player | undefined): void {
  foe.hp = Math.max(0, foe.hp - damage);
  world.changes.enemies.push(foe);
  if (foe.hp > 0) return;
  removeEnemy(world, foe);
  world.deeds.kills++;
  const siege = world.stands.get(foe.stand);
  if (siege !== undefined && foe.kind.id === world.catalog.content.lanterns.heart.guardian) siege.guardianSlain = true;
  if (by === undefined) return;
  by.deeds.kills++;
  const { drop } = foe.kind;
  if (drop === undefined || world.random.next() >= drop.chance) return;
  const items = { [drop.item]: 1 };
  mint(world, by.bag, items);
  tell(world, by, { type: 'gained', from: 'enemy', items });
}
