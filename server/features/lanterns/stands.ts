// Runs stands. A stand is the fight for a lantern, from its kindling until it is lit or goes out.

import { peopleIn } from '../../../shared/features/companions/state.ts';
import { pickBreaks } from '../../../shared/features/digging/dig-rules.ts';
import type { EnemyKind } from '../../../shared/features/enemies/content.ts';
import { retryShareOf, standRecordOf } from '../../../shared/features/lanterns/stars.ts';
import {
  type CallOff,
  type Scene,
  type ServerStand,
  serverStandCodec,
} from '../../../shared/features/lanterns/state.ts';
import { guardianOf, lanternTerms, sceneOf } from '../../../shared/features/lanterns/terms.ts';
import { difficultyOf } from '../../../shared/game/difficulty.ts';
import type { Player } from '../../../shared/game/player.ts';
import { TICKS_PER_SECOND, ticksIn } from '../../../shared/game/time.ts';
import { NEIGHBOURS, offsetsWithin, TILE_SIZE } from '../../../shared/hex/tile.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { announce } from '../../world/changes.ts';
import { companionsWith, crewWeight, takingPart } from '../../world/taking-part.ts';
import type { World } from '../../world/world.ts';
import { crewStats } from '../digging/picks.ts';
import { addEnemy, removeEnemy } from '../enemies/enemies.ts';
import { sourceNear } from '../enemies/packs.ts';
import { hurtEnemiesAround } from '../enemies/wounds.ts';
import { isInLight } from '../wick/light.ts';
import { isInStand } from './defenders.ts';
import { crewFactor, drainByDowns, drainByEnemies } from './flame.ts';
import { light, noteStand } from './lanterns.ts';
import { keepRockFalling } from './rockfall.ts';
import { sendSurges } from './surges.ts';

const STAND_GRAIN_TICKS = 5;
/** A stand's progress stops at this share until its guardian is dead. */
const LAST_STRETCH = 0.97;
/**
 * A stand is called off after this long with no defender, or after the next constant's time with none of its enemies
 * hurt.
 */
const ABANDONED_SECONDS = 90;
const STUCK_SECONDS = 150;
/** How far out the braziers stand, as a share of the cavern's radius. */
const BRAZIER_SHARE = 0.75;
const LEAST_NEST = 3;

export function beginStand(world: World, hub: number): void {
  const cavern = world.terrain.generator.level.hubs[hub];
  const places = NEIGHBOURS.map((step) => cavern.tile + Math.round((cavern.r * BRAZIER_SHARE) / TILE_SIZE) * step);
  // Pillars stand on every other side, and braziers on the sides between them.
  const first = [0, 2, 4].some((side) => world.terrain.generator.isPillar(places[side])) ? 1 : 0;
  const braziers = (guardianOf(world, hub)?.hurtBy === 'braziers' ? [first, first + 2, first + 4] : []).map((side) => {
    const nudge = offsetsWithin(2).find((step) => world.connected.has(places[side] + step)) ?? 0;
    return { tile: places[side] + nudge, isLit: false };
  });
  const scene = sceneOf(world, hub);
  const surges = scene === 'stand' ? lanternTerms(world.catalog, world.terrain.generator.level, hub).surges : 1;
  const flame = scene === 'rockfall' ? 0 : 1;
  world.lanterns[hub] = Lantern.kindling;
  world.stands.set(
    hub,
    serverStandCodec.decode({ scene, progress: 0, stalled: null, ticks: 0, surges, braziers, flame }),
  );
  world.wick.lanternChanged(cavern);
  announce(world, { type: 'standBegun', hub });
}

export function advanceStands(world: World): void {
  if (world.stands.size === 0 || world.tick % STAND_GRAIN_TICKS !== 0) return;
  for (const [hub, stand] of world.stands) advance(world, hub, stand);
}

function advance(world: World, hub: number, stand: ServerStand): void {
  const crew = takingPart(world).filter((player) => isInStand(world, hub, player));
  // Companions defend a stand only beside a person who takes part, standing or down.
  const defenders = [...peopleIn(world.crew), ...companionsWith(world, crew)].filter(
    (player) => player.hp > 0 && !player.isAway && isInStand(world, hub, player),
  );
  stand.emptyTicks = defenders.length === 0 ? stand.emptyTicks + STAND_GRAIN_TICKS : 0;
  // The crew's size never shrinks, or stepping out of the cavern would thin the wave.
  stand.crewSize = Math.max(stand.crewSize, crewWeight(world, crew));
  if (stand.braziers.some(({ tile, isLit }) => isLit !== isInLight(world, tile)))
    stand.braziers = stand.braziers.map(({ tile }) => ({ tile, isLit: isInLight(world, tile) }));
  drainByDowns(world, hub, stand, crew);
  if (world.tick % TICKS_PER_SECOND === 0) drainByEnemies(world, hub, stand, 1);
  const why = whyCalledOff(world, hub, stand);
  if (stand.scene === 'stand' && (stand.flame === 0 || (why === 'left' && stand.hadDown))) putOut(world, hub, null);
  else if (why !== undefined) putOut(world, hub, why);
  else if (defenders.length === 0) stand.stalled = 'empty';
  else if (SCENES[stand.scene](world, hub, stand, defenders)) light(world, hub, defenders);
}

/** For each scene, one update while a player defends it. True once it is won. */
const SCENES: Record<Scene, (world: World, hub: number, stand: ServerStand, defenders: Player[]) => boolean> = {
  stand(world, hub, stand, defenders) {
    const terms = lanternTerms(world.catalog, world.terrain.generator.level, hub);
    const timeShare = Math.min(1, stand.ticks / ticksIn(terms.standSeconds * retryShareOf(world, hub)));
    const isGuarded = sendGuardian(world, hub, stand);
    const slainShare = sendWave(world, hub, stand, defenders, terms.waveSize);
    if (timeShare < 1) stand.ticks += STAND_GRAIN_TICKS;
    if (isGuarded) stand.stuckTicks += slainShare < 1 ? 0 : STAND_GRAIN_TICKS;
    if (isGuarded && slainShare === 1) stand.stalled = 'smothered';
    stand.progress = Math.min(timeShare, slainShare, isGuarded ? LAST_STRETCH : 1);
    keepRockFalling(world, hub, stand);
    if (world.tick % TICKS_PER_SECOND === 0) burnEnemies(world, hub, stand);
    return stand.progress === 1;
  },
  nest(world, hub, stand, defenders) {
    const { waveSize } = lanternTerms(world.catalog, world.terrain.generator.level, hub);
    const size = Math.max(LEAST_NEST, waveSize * world.catalog.balance.stands.nestShare);
    stand.progress = sendWave(world, hub, stand, defenders, size);
    return stand.progress === 1;
  },
  rockfall(world, hub, stand) {
    stand.stalled = null;
    stand.progress = stand.flame;
    if (stand.flame < 1) keepRockFalling(world, hub, stand);
    return stand.flame === 1;
  },
};

/** Sends a stand's wave, whose `size` is for a lone player on normal. Returns the share of it that is slain. */
function sendWave(world: World, hub: number, stand: ServerStand, defenders: Player[], size: number): number {
  const share = crewFactor(world, stand) * difficultyOf(world).pressure * retryShareOf(world, hub);
  stand.waveSize = Math.round(size * share);
  const isSlain = stand.slain >= stand.waveSize;
  stand.stalled = isSlain ? null : sendSurges(world, hub, stand, defenders);
  if (!isSlain && stand.stalled !== 'breather') stand.stuckTicks += STAND_GRAIN_TICKS;
  return isSlain ? 1 : stand.slain / stand.waveSize;
}

function burnEnemies(world: World, hub: number, { flame }: ServerStand): void {
  const { brightFlame, burnTiles, burnBlows } = world.catalog.balance.stands;
  if (flame < brightFlame || burnBlows === 0) return;
  const { tile } = world.terrain.generator.level.hubs[hub];
  hurtEnemiesAround(world, tile, Math.round(burnTiles), { kind: 'fire', damage: burnBlows * crewStats(world).damage });
}

function guardianToSlay(world: World, hub: number, stand: ServerStand): EnemyKind | undefined {
  return stand.scene !== 'stand' || stand.guardianSlain ? undefined : guardianOf(world, hub);
}

/** True while the stand has a guardian to slay. */
function sendGuardian(world: World, hub: number, stand: ServerStand): boolean {
  const kind = guardianToSlay(world, hub, stand);
  if (kind !== undefined && ![...world.enemies.values()].some((enemy) => enemy.kind === kind && enemy.stand === hub)) {
    addEnemy(world, kind, sourceNear(world, world.terrain.generator.level.hubs[hub]), { stand: hub, isBuried: true });
    announce(world, { type: 'guardianCame', kind: kind.id });
  }
  return kind !== undefined;
}

function whyCalledOff(world: World, hub: number, stand: ServerStand): CallOff | undefined {
  if (stand.emptyTicks >= ticksIn(ABANDONED_SECONDS)) return 'left';
  if (stand.stuckTicks >= ticksIn(STUCK_SECONDS)) return 'stuck';
  if (guardianToSlay(world, hub, stand)?.hurtBy !== 'cuts') return undefined;
  const { generator, materials } = world.terrain;
  const { tile } = generator.level.hubs[hub];
  const rock = materials[generator.plainRockAt(tile)];
  const { tool } = crewStats(world);
  const canCut = generator.bandAt(tile).byHand || (tool !== undefined && rock !== undefined && pickBreaks(tool, rock));
  return canCut ? undefined : 'pick';
}

/**
 * Ends a stand without a win: it is lost, unless `calledOff`. Its enemies go back into the rock, and it can be begun
 * again.
 */
function putOut(world: World, hub: number, calledOff: CallOff | null): void {
  for (const enemy of world.enemies.values()) if (enemy.stand === hub) removeEnemy(world, enemy);
  world.status.packs = world.status.packs.filter(({ stand }) => stand !== hub);
  world.stands.delete(hub);
  world.lanterns[hub] = Lantern.dark;
  world.wick.lanternChanged(world.terrain.generator.level.hubs[hub]);
  noteStand(world, hub, { calledOff, losses: standRecordOf(world, hub).losses + Number(calledOff === null) });
  announce(world, { type: calledOff === null ? 'standLost' : 'standCalledOff', hub });
}
