import { type MapSchema, StateView } from '@colyseus/schema';
import { packPose, packRegion, packStand } from '../../shared/protocol/packing.ts';
import { CrewmateState, OwnState, StatusState, WorldState } from '../../shared/protocol/state.ts';
import type { Player, World } from '../world/world.ts';
import { ChunkProjection, graveState, type Outlook } from './chunk-projection.ts';

/** A player's own gravestones that they are shown wherever they are. The map has them all. */
const OWN_GRAVES = 16;

/** One client's part of the state. */
export interface Viewer extends Outlook {
  readonly sessionId: string;
  readonly player: Player;
  readonly own: OwnState;
}

function mirror<K>(from: ReadonlyMap<K, number>, to: MapSchema<number>): void {
  from.forEach((value, key) => void to.set(String(key), value));
  if (to.size === from.size) return;
  const keys = new Set([...from.keys()].map(String));
  for (const key of [...to.keys()]) if (!keys.has(key)) to.delete(key);
}

/** Writes a World into the room's schema. A value that is set to what it already is sends nothing. */
export class Projection {
  readonly state = new WorldState({ status: new StatusState() });
  private readonly chunks: ChunkProjection;
  private readonly crew = new Map<Player, { key: string; state: CrewmateState; pose: number }>();
  private readonly viewers = new Set<Viewer>();
  private readonly lanterns: Uint8Array;
  private hasUnwatched = false;

  constructor(private readonly world: World) {
    this.chunks = new ChunkProjection(world, this.state.chunks);
    this.lanterns = world.lanterns.slice();
    this.state.lanterns.push(...this.lanterns);
    mirror(world.stash, this.state.stash);
    this.syncStatus();
  }

  addViewer(sessionId: string, player: Player, view: StateView = new StateView()): Viewer {
    const viewer = {
      sessionId,
      player,
      own: new OwnState(),
      view,
      chunks: new Set<number>(),
      anchor: { x: Infinity, y: 0 },
    };
    mirror(player.bag, viewer.own.bag);
    mirror(player.picks, viewer.own.picks);
    this.writeOwnGraves(viewer);
    this.state.own.set(sessionId, viewer.own);
    view.add(viewer.own);
    this.viewers.add(viewer);
    return viewer;
  }

  removeViewer(viewer: Viewer): void {
    this.viewers.delete(viewer);
    this.chunks.forget(viewer);
    this.state.own.delete(viewer.sessionId);
    this.hasUnwatched = true;
  }

  /** Call after each step, before `clearChanges`. True if a client's view has changed. */
  sync(): boolean {
    const { world, state } = this;
    const { holders, graves } = world.changes;
    if (this.hasUnwatched) this.chunks.sweep();
    this.hasUnwatched = false;
    this.syncStatus();
    this.syncLanterns();
    this.syncCrew();
    this.chunks.sync();
    if (holders.has(world.stash)) mirror(world.stash, state.stash);
    for (const viewer of this.viewers) {
      const { player, own } = viewer;
      if (holders.size > 0 && holders.has(player.bag)) mirror(player.bag, own.bag);
      if (holders.size > 0 && holders.has(player.picks)) mirror(player.picks, own.picks);
      if (graves.length > 0 && graves.some(({ owner }) => owner === player.id)) this.writeOwnGraves(viewer);
      if (this.chunks.follow(viewer, player)) this.hasUnwatched = true;
    }
    return this.hasUnwatched;
  }

  stampTick(): void {
    this.state.tickLow = this.world.tick % 256;
    this.state.tickHigh = Math.floor(this.world.tick / 256);
  }

  private syncStatus(): void {
    const { status, terrain } = this.world;
    const { options } = status;
    const to = this.state.status;
    to.difficulty = options.difficulty;
    to.caveIns = options.caveIns === null ? 2 : Number(options.caveIns);
    to.maxPlayers = options.maxPlayers;
    to.phase = status.phase;
    to.pressureTenths = Math.round(status.pressure * 10);
    to.lives = status.lives;
    to.generation = status.generation;
    to.rituals = terrain.rituals;
    to.digFront = status.digFront;
    to.wonAtTick = status.wonAtTick;
    to.vote = status.vote === null ? 'null' : JSON.stringify(status.vote);
  }

  private syncLanterns(): void {
    const { lanterns, stands } = this.world;
    let hasChanged = false;
    for (let hub = 0; hub < lanterns.length; hub++) {
      if (lanterns[hub] === this.lanterns[hub]) continue;
      this.lanterns[hub] = lanterns[hub];
      this.state.lanterns[hub] = lanterns[hub];
      hasChanged = true;
    }
    if (hasChanged || stands.size > 0)
      mirror(new Map([...stands].map(([hub, stand]) => [hub, packStand(stand)])), this.state.stands);
  }

  private syncCrew(): void {
    const { crew } = this.world;
    for (const player of crew.values()) {
      const shown = this.crew.get(player) ?? this.showCrewmate(player);
      const { state } = shown;
      const pose = packPose(player);
      if (pose !== shown.pose) this.state.poses.set(shown.key, pose);
      shown.pose = pose;
      state.region = packRegion(player);
      state.name = player.name;
      state.tool = player.tool;
      state.hp = player.hp;
      state.downTicks = player.downTicks;
      state.reviveTicks = player.reviveTicks;
      state.recallTicks = player.recallTicks;
    }
    if (this.crew.size === crew.size) return;
    for (const [player, { key }] of this.crew) {
      if (crew.has(player.id)) continue;
      this.crew.delete(player);
      this.state.crew.delete(key);
      this.state.poses.delete(key);
    }
  }

  private showCrewmate(player: Player): { key: string; state: CrewmateState; pose: number } {
    const shown = { key: String(player.id), state: new CrewmateState(), pose: -1 };
    this.crew.set(player, shown);
    this.state.crew.set(shown.key, shown.state);
    return shown;
  }

  private writeOwnGraves({ player, own }: Viewer): void {
    const graves = [...this.world.graves.values()].filter(({ owner }) => owner === player.id).slice(-OWN_GRAVES);
    for (const key of [...own.graves.keys()]) if (!graves.some(({ id }) => String(id) === key)) own.graves.delete(key);
    for (const grave of graves)
      if (!own.graves.has(String(grave.id))) own.graves.set(String(grave.id), graveState(grave));
  }
}
