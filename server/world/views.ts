// The parts of a World that one player sees.

import { COMPANIONS, peopleIn } from '../../shared/features/companions/state.ts';
import { MAX_GRAVESTONES_PER_PLAYER, type ServerGravestone } from '../../shared/features/falling/state.ts';
import type { CrewRecord, Player } from '../../shared/game/player.ts';
import { MAX_CREW } from '../../shared/game/status.ts';
import { forEachTransient, type Transients, tileOfTransient } from '../../shared/game/transients.ts';
import type { GameView } from '../../shared/game/view.ts';
import { type Chunk, chunkOf } from '../../shared/hex/chunk.ts';
import type { Tile } from '../../shared/hex/tile.ts';
import type { TileMap } from '../../shared/hex/tile-map.ts';
import type { SentView } from '../../shared/replica/audit.ts';
import { Lantern } from '../../shared/zones/zone-grid.ts';
import type { World } from './world.ts';

class WorldClock {
  constructor(private readonly world: World) {}

  get tick(): number {
    return this.world.tick;
  }
}

/**
 * The World as one of its players would know it with no network between, for bots to play by. The World must not be its
 * prototype: V8 would give each such World a shape of its own, which slows every rule in the process.
 */
export function viewOf(world: World, me: Player): GameView {
  const { catalog, terrain, crew, enemies, fixtures, graves, lanterns, stands, stash, status } = world;
  const parts = { catalog, terrain, me, crew, enemies, fixtures, graves, lanterns, stands, stash, status };
  return Object.assign(new WorldClock(world), parts, forEachTransient((name) => world[name]) as Transients);
}

/** Only this many of the newest gravestones on one tile are sent. The rest are collected with them. */
const GRAVESTONES_PER_TILE = 4;

export function gravestonesShownAt(world: World, tile: Tile): ServerGravestone[] {
  return world.gravesByTile.get(tile)?.slice(-GRAVESTONES_PER_TILE) ?? [];
}

export function ownGravestones(world: World, { id }: Player): ServerGravestone[] {
  return world.gravesByOwner.get(id)?.slice(-MAX_GRAVESTONES_PER_PLAYER) ?? [];
}

/** What a player who has these chunks in view should have been sent. */
export function sentView(world: World, me: Player, chunks: ReadonlySet<Chunk>): SentView {
  const inView = <T>(things: TileMap<T>): [Tile, T][] => [...chunks].flatMap((chunk) => [...things.inChunk(chunk)]);
  const nearby = inView(world.gravesByTile).flatMap(([tile]) => gravestonesShownAt(world, tile));
  const { crew, lanterns, stands, stash, status } = world;
  return {
    ...{ me, crew, lanterns, stands, stash, status },
    fixtures: new Map(inView(world.fixtures)),
    graves: new Map([...nearby, ...ownGravestones(world, me)].map((grave) => [grave.id, grave])),
    enemies: new Map([...world.enemies].filter(([, { from }]) => chunks.has(chunkOf(from)))),
    ...(forEachTransient(
      (name) =>
        new Map<number, object>(
          [...world[name]].filter(([, thing]) => chunks.has(chunkOf(tileOfTransient(name, thing)))),
        ),
    ) as Transients),
  };
}

function hasHelped(player: Pick<Player, 'deeds'> | undefined): boolean {
  return Object.values(player?.deeds ?? {}).some((count) => count > 0);
}

/**
 * The crew's record, fixed at the win once there is one. It names the people who dug most, up to a full crew, in the
 * order in which they came.
 */
export function crewRecord(world: World): CrewRecord {
  if (world.record !== null) return world.record;
  const diggers = peopleIn(world.players).sort((a, b) => b.deeds.tilesDug - a.deeds.tilesDug || a.id - b.id);
  return {
    ...world.deeds,
    ticks: world.status.wonAtTick || world.tick,
    lanternsLit: world.lanterns.filter((state) => state === Lantern.lit).length,
    players: diggers
      .slice(0, MAX_CREW)
      .sort((a, b) => a.id - b.id)
      .map(({ name, deeds }) => ({ name, ...deeds })),
    companions: COMPANIONS.filter(({ id }) => hasHelped(world.players.get(id))).map(({ name }) => name),
  };
}
