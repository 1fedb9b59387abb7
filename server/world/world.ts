import { type Catalog, createCatalog } from '../../shared/content/catalog.ts';
import type { Content } from '../../shared/content/schema.ts';
import type { Enemy, Excavator, Fixture, Gravestone, Self, Shot } from '../../shared/game/things.ts';
import { ticksIn } from '../../shared/game/time.ts';
import { DEFAULT_CREW, type Deeds, type Stand, type Status, type WorldOptions } from '../../shared/game/view.ts';
import { type Chunk, chunkOf } from '../../shared/hex/chunk.ts';
import { type Tile, tileAt } from '../../shared/hex/tile.ts';
import { TileMap } from '../../shared/hex/tile-map.ts';
import { TileSet } from '../../shared/hex/tile-set.ts';
import type { CrewEvent, PrivateEvent } from '../../shared/protocol/events.ts';
import { Terrain } from '../../shared/terrain/terrain.ts';
import { Generator } from '../../shared/worldgen/generator.ts';
import { createGenesis, type Genesis } from '../../shared/worldgen/genesis.ts';
import { hash, Random } from '../../shared/worldgen/random.ts';
import { Trails } from '../features/enemies/scents.ts';

/** Anything that holds items. Only `items.ts` changes one. */
export type Holder = Map<string, number>;

export interface Player extends Self {
  readonly bag: Holder;
  readonly picks: Map<string, number>;
  lastInputTick: number;
  /** The first tick at which they can strike or shoot again. */
  readyTick: number;
  /** No hit lands on them before this tick. */
  safeUntilTick: number;
  /** While they are down: the id of whoever is reviving them, or -1. */
  reviver: number;
  readonly deeds: Deeds;
}

export interface Foe extends Enemy {
  /** The hub whose stand it belongs to, or -1. */
  readonly stand: number;
  /** The tile that its signalled attack is aimed at. */
  aim: Tile;
  /** Tiles left in its charge. */
  chargeLeft: number;
}

export interface Missile extends Shot {
  readonly damage: number;
  readonly untilTick: number;
  /** The id of the player who shot it, or -1. */
  readonly shooter: number;
}

export interface Machine extends Excavator {
  readonly hopper: Holder;
}

export type Placed = Exclude<Fixture, Excavator> | Machine;

export interface Grave extends Gravestone {
  readonly contents: Holder;
}

export interface Siege extends Stand {
  /** Ticks for which it has advanced. */
  ticks: number;
  /** How much of its wave, from 0 to 1, has been sent. */
  sent: number;
  guardianSlain: boolean;
}

/**
 * A fill too large for one tick. While one is due, `step` must not be called: see `upheaval.ts`. It is never saved, so
 * that the backup made before it can be rolled back to without setting it off again.
 */
export type Upheaval =
  { kind: 'collapse'; seed: number } | { kind: 'ritual'; seed: number; bias: number; proposer: number };

/** What changed since `clearChanges`, for whoever shows the world. Players and the rest are few: compare them. */
export interface Changes {
  /** May name a tile more than once. */
  readonly tiles: Tile[];
  /** Chunks in which any tile may have changed. */
  readonly chunks: Chunk[];
  /** Tiles on which a fixture came, went or changed. */
  readonly fixtures: Tile[];
  /** Gravestones that were raised or collected. */
  readonly graves: Grave[];
  /** Enemies that came, went, were hurt or changed course. */
  readonly enemies: Foe[];
  /** The holders whose items changed, and the `picks` whose durability did. */
  readonly holders: Set<Holder>;
  readonly crewEvents: CrewEvent[];
  readonly privateEvents: { player: number; event: PrivateEvent }[];
}

/** What changed since the last save. */
interface Unsaved {
  genesis: boolean;
  /** Chunks whose tiles or fixtures changed. */
  readonly chunks: Set<Chunk>;
  /** Offline players who changed. Those online are always saved. */
  readonly players: Set<number>;
  readonly graves: Set<number>;
}

/** One game, whole. It knows no network, clock or disk, so the same state and commands always give the same result. */
export interface World {
  readonly catalog: Catalog;
  readonly terrain: Terrain;
  /** Decides the discoveries. No client ever gets it. */
  readonly secret: number;
  readonly random: Random;
  readonly status: Status;
  tick: number;
  /** The next id for an enemy, a shot or a gravestone. */
  nextId: number;
  /** The open rock tiles that lead to the surface. */
  connected: TileSet;
  /** Everyone who has ever joined. */
  readonly players: Map<number, Player>;
  /** Those online. */
  readonly crew: Map<number, Player>;
  readonly enemies: Map<number, Foe>;
  /** The enemy that stands on each tile, or is stepping to it. */
  readonly taken: Map<Tile, Foe>;
  readonly trails: Trails;
  readonly shots: Map<number, Missile>;
  readonly fixtures: TileMap<Placed>;
  /** The tick at which each tile needs attention: a running excavator, a healing wall, gas, a stump. */
  readonly timers: Map<Tile, number>;
  readonly graves: Map<number, Grave>;
  readonly gravesByTile: TileMap<Grave[]>;
  /** The tiles that were ever refilled. Each was open once, so it hides no discovery. */
  refilled: TileSet;
  readonly lanterns: Uint8Array;
  readonly stands: Map<number, Siege>;
  readonly stash: Holder;
  /** Every item that ever entered the game, left it, or stands as a fixture. The rest is what holders hold. */
  readonly ledger: { readonly mined: Holder; readonly spent: Holder; readonly placed: Holder };
  /** Ticks left of the director's phase. Depth, crew and noise run the build-up down faster. */
  phaseTicks: number;
  readonly deeds: Deeds;
  upheaval: Upheaval | null;
  /** Staged for a load test. */
  horde: { kind: string; count: number } | null;
  readonly changes: Changes;
  readonly unsaved: Unsaved;
}

export interface WorldSeed {
  /** Both are 32-bit unsigned integers. */
  seed: number;
  secret: number;
  options?: Partial<WorldOptions>;
}

export function createWorld(content: Content, { seed, secret, options }: WorldSeed): World {
  const world = blankWorld(content, createGenesis(content, seed), secret);
  Object.assign(world.status.options, options);
  return world;
}

export function noDeeds(): Deeds {
  return { tilesDug: 0, kills: 0, falls: 0, revives: 0 };
}

/** A world at tick zero. */
export function blankWorld(content: Content, genesis: Genesis, secret: number): World {
  const terrain = new Terrain(new Generator(genesis), content.materials);
  const world: World = {
    catalog: createCatalog(content),
    terrain,
    secret,
    random: new Random(hash(genesis.seed, secret, 0)),
    status: {
      options: { difficulty: 'normal', caveIns: null, maxPlayers: DEFAULT_CREW },
      phase: 'rest',
      pressure: 0,
      lives: content.balance.world.lives,
      generation: 1,
      digFront: tileAt(0, 0),
      wonAtTick: 0,
      vote: null,
    },
    tick: 0,
    nextId: 1,
    connected: new TileSet(),
    players: new Map(),
    crew: new Map(),
    enemies: new Map(),
    taken: new Map(),
    trails: new Trails(terrain, content.balance.spawning.daylightRows),
    shots: new Map(),
    fixtures: new TileMap(),
    timers: new Map(),
    graves: new Map(),
    gravesByTile: new TileMap(),
    refilled: new TileSet(),
    lanterns: new Uint8Array(terrain.generator.level.hubs.length),
    stands: new Map(),
    stash: new Map(),
    ledger: { mined: new Map(), spent: new Map(), placed: new Map() },
    phaseTicks: ticksIn(content.balance.director.restSeconds),
    deeds: noDeeds(),
    upheaval: null,
    horde: null,
    changes: {
      tiles: [],
      chunks: [],
      fixtures: [],
      graves: [],
      enemies: [],
      holders: new Set(),
      crewEvents: [],
      privateEvents: [],
    },
    unsaved: { genesis: true, chunks: new Set(), players: new Set(), graves: new Set() },
  };
  terrain.watchers.add({
    tileChanged(tile) {
      world.changes.tiles.push(tile);
      world.unsaved.chunks.add(chunkOf(tile));
    },
    chunkChanged(chunk) {
      world.changes.chunks.push(chunk);
      world.unsaved.chunks.add(chunk);
    },
  });
  return world;
}

export function tell(world: World, player: Player, event: PrivateEvent): void {
  world.changes.privateEvents.push({ player: player.id, event });
}

export function announce(world: World, event: CrewEvent): void {
  world.changes.crewEvents.push(event);
}

/** Call once the changes have been shown, after each step or upheaval. */
export function clearChanges({ changes }: World): void {
  const { tiles, chunks, fixtures, graves, enemies, crewEvents, privateEvents } = changes;
  for (const list of [tiles, chunks, fixtures, graves, enemies, crewEvents, privateEvents])
    if (list.length > 0) list.length = 0;
  if (changes.holders.size > 0) changes.holders.clear();
}
