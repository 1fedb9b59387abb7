import { type Attack, attackOf, BLOW_TILES, shotHeadings } from '../../../shared/features/enemies/attacks.ts';
import { type ServerEnemy, Stance } from '../../../shared/features/enemies/state.ts';
import { centreOf, type Point } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, NO_TILE, offsetsWithin, TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import { raiseRock } from '../../world/terrain/raise-rock.ts';
import type { World } from '../../world/world.ts';
import { isInClearLine, landBlow } from '../health/blows.ts';
import { strikeLantern } from '../lanterns/flame.ts';
import { launch } from '../shots/shots.ts';
import { burningTorchesAround, snuffTorch } from '../torches/torches.ts';
import { damageWall, wallAt } from '../walls/walls.ts';
import { addEnemy, isFreeFloor, setCourse, sideOf } from './enemies.ts';
import { isCrowded, pickFromPool } from './spawning.ts';
import { slay } from './wounds.ts';

/** Whether an attack from a tile could get to a point. */
export function isUnobstructed(world: World, from: Tile, to: Point, { overWalls, throughRock }: Attack): boolean {
  return throughRock || isInClearLine(world, from, to, overWalls);
}

/** Begins a windup. Clients are sent the attack and its aim, so their warning is where it will land. */
export function signalAttack(world: World, enemy: ServerEnemy, attack: number, aim: Tile): void {
  const signalled = world.enemies.edit(enemy);
  signalled.attack = attack;
  signalled.aim = aim;
  setCourse(world, enemy, Stance.windup, aim === enemy.to ? enemy.side : sideOf(enemy.to, centreOf(aim)));
}

function hurtPlayersAround(
  world: World,
  enemy: ServerEnemy,
  attack: Attack,
  centre: Tile,
  radiusTiles = attack.radiusTiles,
): void {
  const { damage, overWalls, throughRock } = attack;
  const circle = { ...centreOf(centre), radius: radiusTiles * TILE_SIZE };
  landBlow(world, {
    ...circle,
    damage,
    kind: 'blow',
    from: throughRock ? NO_TILE : enemy.to,
    overWalls,
    enemy: enemy.id,
  });
}

function slam(world: World, enemy: ServerEnemy, attack: Attack): void {
  hurtPlayersAround(world, enemy, attack, enemy.to);
  for (const offset of offsetsWithin(attack.radiusTiles)) strikeWall(world, enemy, enemy.to + offset);
}

function strikeWall(world: World, enemy: ServerEnemy, tile: Tile): void {
  const wall = wallAt(world, tile);
  if (wall !== undefined) damageWall(world, tile, wall, enemy.kind.wallDamage, enemy);
}

/** What each effect does as its windup ends. An attack lands where it was aimed, whoever is there by now. */
const EFFECTS: Record<Attack['effect'], (world: World, enemy: ServerEnemy, attack: Attack) => void> = {
  strike(world, enemy, attack) {
    hurtPlayersAround(world, enemy, attack, enemy.aim);
    strikeLantern(world, enemy);
    strikeWall(world, enemy, enemy.aim);
  },
  slam,
  burst(world, enemy, attack) {
    slam(world, enemy, attack);
    if (enemy.hp > 0) slay(world, enemy, undefined);
  },
  charge(_, enemy, { rangeTiles }) {
    enemy.chargeLeft = Math.ceil(rangeTiles) + 1;
  },
  shots(world, { id, kind, to, aim }, attack) {
    const ballistics = {
      damage: attack.damage,
      tilesPerSecond: kind.attackTilesPerSecond,
      rangeTiles: attack.rangeTiles + 1,
    };
    for (const heading of shotHeadings(attack, to, aim))
      launch(world, centreOf(to), heading, ballistics, { enemy: id });
  },
  snuff(world, enemy, attack) {
    hurtPlayersAround(world, enemy, attack, enemy.aim);
    for (const torch of burningTorchesAround(world, enemy.aim, attack.radiusTiles)) snuffTorch(world, torch);
  },
  summon(world, { to }, { summons, count }) {
    const kind = world.catalog.enemies.get(summons);
    for (let summoned = 0; summoned < count && !isCrowded(world); summoned++) {
      const called = kind ?? pickFromPool(world, 'hub_dark', to);
      if (called !== undefined) addEnemy(world, called, to, { isBuried: true });
    }
  },
  raise(world, { aim }, { radiusTiles }) {
    const radius = Math.max(1, Math.round(radiusTiles));
    for (const offset of offsetsWithin(radius).slice(offsetsWithin(radius - 1).length)) raiseRock(world, aim + offset);
  },
};

export function landAttack(world: World, enemy: ServerEnemy): void {
  const attack = attackOf(enemy);
  enemy.chargeLeft = 0;
  EFFECTS[attack.effect](world, enemy, attack);
  if (enemy.hp === 0) return;
  if (enemy.chargeLeft > 0) continueCharge(world, enemy);
  else setCourse(world, enemy, Stance.recover);
}

export function continueCharge(world: World, enemy: ServerEnemy): void {
  if (enemy.stance === Stance.charge) hurtPlayersAround(world, enemy, attackOf(enemy), enemy.to, BLOW_TILES);
  const { side } = enemy;
  const goesOn = enemy.chargeLeft > 0 && isFreeFloor(world, enemy.to + NEIGHBOURS[side]);
  if (enemy.chargeLeft > 0) strikeWall(world, enemy, enemy.to + NEIGHBOURS[side]);
  if (enemy.hp === 0) return;
  enemy.chargeLeft = goesOn ? enemy.chargeLeft - 1 : 0;
  setCourse(world, enemy, goesOn ? Stance.charge : Stance.recover, side);
}
