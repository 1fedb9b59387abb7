import { type ServerStand, serverStandCodec } from '../../../shared/features/lanterns/state.ts';
import { guardianOf, lanternTerms } from '../../../shared/features/lanterns/terms.ts';
import type { Player } from '../../../shared/game/player.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { distance } from '../../../shared/hex/plane.ts';
import { NEIGHBOURS, offsetsWithin, TILE_SIZE } from '../../../shared/hex/tile.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { announce } from '../../world/changes.ts';
import type { World } from '../../world/world.ts';
import { addEnemy, removeEnemy } from '../enemies/enemies.ts';
import { markPack, sourceNear } from '../enemies/packs.ts';
import { isPeaceful } from '../enemies/spawning.ts';
import { isInLight } from '../wick/light.ts';
import { light } from './lanterns.ts';
import { isGuardian } from './siege.ts';

const STAND_GRAIN_TICKS = 5;
/** The wave is sent over this much of a stand, which leaves the rest for beating it. */
export const SENDING_SHARE = 0.8;
/** A stand's bar waits here until the last of its enemies is dead. */
const LAST_STRETCH = 0.97;
const PACK_WARNING_SECONDS = 2;
/** A stand that nobody holds for this long goes out. */
const ABANDONED_SECONDS = 90;
/** A player who digs into the cavern's rim still holds it. */
const RIM_DEPTH = 5 * TILE_SIZE;
/** How far out the braziers stand, as a share of the cavern's radius. */
const BRAZIER_SHARE = 0.75;

export function beginStand(world: World, hub: number): void {
  const { tile, r } = world.terrain.generator.level.hubs[hub];
  const places = NEIGHBOURS.map((step) => tile + Math.round((r * BRAZIER_SHARE) / TILE_SIZE) * step);
  // Pillars stand on every other side, and braziers on the sides between them.
  const first = [0, 2, 4].some((side) => world.terrain.generator.isPillar(places[side])) ? 1 : 0;
  const braziers = (guardianOf(world, hub)?.hurtBy === 'braziers' ? [first, first + 2, first + 4] : []).map((side) => {
    const nudge = offsetsWithin(2).find((step) => world.connected.has(places[side] + step)) ?? 0;
    return { tile: places[side] + nudge, isLit: false };
  });
  world.lanterns[hub] = Lantern.kindling;
  world.stands.set(hub, serverStandCodec.decode({ progress: 0, stalled: null, ticks: 0, braziers }));
  announce(world, { type: 'standBegun', hub });
}

export function advanceStands(world: World): void {
  if (world.stands.size === 0 || world.tick % STAND_GRAIN_TICKS !== 0) return;
  for (const [hub, stand] of world.stands) advance(world, hub, stand);
}

function advance(world: World, hub: number, stand: ServerStand): void {
  const cavern = world.terrain.generator.level.hubs[hub];
  const holders = [...world.crew.values()].filter(
    (player) => player.hp > 0 && distance(player, cavern) <= cavern.r + RIM_DEPTH,
  );
  stand.emptyTicks = holders.length === 0 ? stand.emptyTicks + STAND_GRAIN_TICKS : 0;
  if (stand.braziers.some(({ tile, isLit }) => isLit !== isInLight(world, tile)))
    stand.braziers = stand.braziers.map(({ tile }) => ({ tile, isLit: isInLight(world, tile) }));
  if (stand.flame === 0 || stand.emptyTicks >= ticksIn(ABANDONED_SECONDS)) loseStand(world, hub);
  else if (holders.length === 0) stand.stalled = 'empty';
  else holdStand(world, hub, stand, holders);
}

function holdStand(world: World, hub: number, stand: ServerStand, holders: Player[]): void {
  const { spawning, difficulty } = world.catalog.balance;
  const terms = lanternTerms(world.catalog, world.terrain.generator.level, hub);
  const { pressure } = difficulty[world.status.options.difficulty];
  const size = Math.round(terms.waveSize * (1 + spawning.standCrewGrowth * (holders.length - 1)) * pressure);
  // It never shrinks, or stepping out of the cavern would thin it.
  stand.waveSize = pressure === 0 ? 0 : Math.max(stand.waveSize, size);
  const timeShare = Math.min(1, stand.ticks / ticksIn(terms.standSeconds));
  const isGuarded = sendGuardian(world, hub, stand);
  sendPack(world, hub, stand, timeShare, holders.length);
  const isBeaten = stand.slain >= stand.waveSize && !isGuarded;
  if (timeShare === 1 && isBeaten) {
    light(world, hub, holders);
    return;
  }
  if (timeShare < 1) stand.ticks += STAND_GRAIN_TICKS;
  stand.stalled = timeShare === 1 ? 'smothered' : null;
  stand.progress = isBeaten ? timeShare : Math.min(LAST_STRETCH, timeShare);
}

/** True while the stand has a guardian to slay. */
function sendGuardian(world: World, hub: number, stand: ServerStand): boolean {
  const kind = stand.guardianSlain || isPeaceful(world) ? undefined : guardianOf(world, hub);
  if (kind !== undefined && ![...world.enemies.values()].some((enemy) => enemy.kind === kind && enemy.stand === hub)) {
    addEnemy(world, kind, sourceNear(world, world.terrain.generator.level.hubs[hub]), { stand: hub, isBuried: true });
    announce(world, { type: 'guardianCame', kind: kind.id });
  }
  return kind !== undefined;
}

/** Only the slain count toward the wave, so one that a fill took away is sent again. */
function sendPack(world: World, hub: number, stand: ServerStand, timeShare: number, holders: number): void {
  const { spawning, director } = world.catalog.balance;
  const alive = [...world.enemies.values()].filter((enemy) => enemy.stand === hub && !isGuardian(world, enemy)).length;
  const marked = world.status.packs.reduce((sum, pack) => sum + (pack.stand === hub ? pack.size : 0), 0);
  const sent = stand.slain + alive + marked;
  const isDue = sent < stand.waveSize && sent <= (stand.waveSize * timeShare) / SENDING_SHARE;
  if (!isDue || alive + marked >= Math.min(spawning.capPerWorld, spawning.standSmother * (holders + 1))) return;
  const size = Math.min(director.packSize + holders - 1, stand.waveSize - sent);
  markPack(world, world.terrain.generator.level.hubs[hub], size, PACK_WARNING_SECONDS, hub);
}

/** Its enemies go back into the rock, and it can be begun again. */
function loseStand(world: World, hub: number): void {
  for (const enemy of world.enemies.values()) if (enemy.stand === hub) removeEnemy(world, enemy);
  world.status.packs = world.status.packs.filter(({ stand }) => stand !== hub);
  world.stands.delete(hub);
  world.lanterns[hub] = Lantern.dark;
  announce(world, { type: 'standLost', hub });
}
