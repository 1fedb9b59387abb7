import type { ServerStand } from '../../../shared/features/lanterns/state.ts';
import { bandsBeforeHeart, KINDLE_RANGE, lanternTerms } from '../../../shared/features/lanterns/terms.ts';
import type { Player } from '../../../shared/game/player.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { distance, distanceToTile } from '../../../shared/hex/plane.ts';
import { NO_TILE, offsetsWithin, ROW_HEIGHT } from '../../../shared/hex/tile.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import type { Hub } from '../../../shared/worldgen/level.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { announce, tell } from '../../world/changes.ts';
import { mint, pay } from '../../world/items.ts';
import type { Occupants } from '../../world/occupants.ts';
import type { World } from '../../world/world.ts';
import { beginRest } from '../enemies/director.ts';
import { addEnemy } from '../enemies/enemies.ts';
import { isPeaceful, pickFromPool, spawnSpotNear } from '../enemies/spawning.ts';

const STAND_GRAIN_TICKS = 5;
/** The wave is sent over this much of a stand, which leaves the rest for beating it. */
export const SENDING_SHARE = 0.8;
/** A stand waits here until the last of its enemies is dead, so walls alone never win one. */
const LAST_STRETCH = 0.97;

export function kindle(world: World, player: Player, { hub }: ActionOf<'kindle'>): Refusal | undefined {
  const { level } = world.terrain.generator;
  if (hub >= level.hubs.length) return { reason: 'unknown' };
  if (distance(player, level.hubs[hub]) > KINDLE_RANGE || !world.connected.has(level.hubs[hub].tile)) {
    return { reason: 'out-of-reach' };
  }
  if (world.lanterns[hub] !== Lantern.dark) return { reason: 'not-needed' };
  const bands = hub === level.heart ? bandsBeforeHeart(level, world.lanterns) : [];
  if (bands.length > 0) return { reason: 'heart-locked', bands };
  const refusal = pay(world, player, lanternTerms(world.catalog, level, hub).fuel);
  if (refusal !== undefined) return refusal;
  world.lanterns[hub] = Lantern.kindling;
  world.stands.set(hub, { progress: 0, stalled: null, ticks: 0, sent: 0, guardianSlain: false });
  announce(world, { type: 'standBegun', hub });
}

export function advanceStands(world: World): void {
  if (world.stands.size === 0 || world.tick % STAND_GRAIN_TICKS !== 0) return;
  for (const [hub, stand] of world.stands) advance(world, hub, stand);
}

function advance(world: World, hub: number, stand: ServerStand): void {
  const { level, zones } = world.terrain.generator;
  const holders = [...world.crew.values()].filter((player) => player.hp > 0 && zones.hubAt(player.x, player.y) === hub);
  if (holders.length === 0) {
    stand.stalled = 'empty';
    return;
  }
  const terms = lanternTerms(world.catalog, level, hub);
  const guardian = 'guardian' in terms && !stand.guardianSlain && !isPeaceful(world) ? terms.guardian : undefined;
  sendWave(world, hub, stand, holders, guardian);
  const alive = [...world.enemies.values()].filter((enemy) => enemy.stand === hub).length;
  const isSmothered =
    alive >= world.catalog.balance.spawning.standSmother * holders.length ||
    (alive > 0 && stand.progress >= LAST_STRETCH);
  stand.stalled = isSmothered ? 'smothered' : null;
  if (isSmothered) return;
  stand.ticks += STAND_GRAIN_TICKS;
  stand.progress = Math.min(1, stand.ticks / ticksIn(terms.standSeconds));
  if (stand.progress === 1 && alive === 0) light(world, hub, holders);
}

function sendWave(
  world: World,
  hub: number,
  stand: ServerStand,
  holders: Player[],
  guardian: string | undefined,
): void {
  const { catalog } = world;
  const spotFor = (): number => spawnSpotNear(world, holders[world.random.between(0, holders.length - 1)]);
  const keeper = guardian === undefined ? undefined : catalog.enemies.get(guardian);
  if (
    keeper !== undefined &&
    ![...world.enemies.values()].some((enemy) => enemy.kind === keeper && enemy.stand === hub)
  ) {
    const tile = spotFor();
    if (tile !== NO_TILE) addEnemy(world, keeper, tile, hub);
  }
  const size =
    lanternTerms(catalog, world.terrain.generator.level, hub).waveSize *
    (1 + catalog.balance.spawning.standCrewGrowth * (holders.length - 1)) *
    catalog.balance.difficulty[world.status.options.difficulty].pressure;
  while (size > 0 && stand.sent < 0.999 && stand.sent <= stand.progress / SENDING_SHARE) {
    const tile = spotFor();
    if (tile === NO_TILE) return;
    const kind = pickFromPool(world, 'hub_dark', tile);
    if (kind !== undefined) addEnemy(world, kind, tile, hub);
    stand.sent += 1 / size;
  }
}

/** Each player who held the hub to the end gets its reward. */
export function light(world: World, hub: number, holders: Player[]): void {
  const { level } = world.terrain.generator;
  const terms = lanternTerms(world.catalog, level, hub);
  world.stands.delete(hub);
  world.lanterns[hub] = Lantern.lit;
  world.status.lives = world.catalog.balance.world.lives;
  beginRest(world);
  announce(world, { type: 'lanternLit', hub });
  if ('reward' in terms) {
    for (const player of holders) {
      mint(world, player.bag, terms.reward);
      tell(world, player, { type: 'gained', from: 'lantern', items: terms.reward });
    }
  }
  if (hub !== level.heart) return;
  world.status.wonAtTick = world.tick;
  announce(world, { type: 'won' });
}

/** A fill spares the open part of each hub that is lit or kindling. */
export const LANTERNS_ON_THE_GROUND: Occupants = {
  tiles: (world) => burningHubs(world).map(({ tile }) => ['a burning lantern', tile]),
  spared: (world) =>
    burningHubs(world).flatMap((hub) =>
      offsetsWithin(Math.ceil(hub.r / ROW_HEIGHT) + 1)
        .map((offset) => hub.tile + offset)
        .filter((tile) => distanceToTile(hub, tile) <= hub.r && world.terrain.dug.has(tile)),
    ),
  clearOut() {},
};

function burningHubs({ terrain, lanterns }: World): Hub[] {
  return terrain.generator.level.hubs.filter((_, hub) => lanterns[hub] >= Lantern.kindling);
}
