import { StateView } from '@colyseus/schema';
import type { Player } from '../../../shared/game/player.ts';
import {
  CrewmateState,
  OwnState,
  StandState,
  StatusState,
  WIRE,
  WorldState,
} from '../../../shared/protocol/socket/state.ts';
import type { Inventory } from '../../../shared/state/codecs.ts';
import { writeCounts } from '../../../shared/state/wire.ts';
import { ownGravestones } from '../../world/views.ts';
import type { World } from '../../world/world.ts';
import { ChunkProjection, type ChunkView, showGravestone } from './chunk-projection.ts';
import { MotionProjection, type MotionView } from './motion-projection.ts';

/** One client's part of the state. */
export interface Viewer extends ChunkView, Omit<MotionView, 'chunks'> {
  readonly sessionId: string;
  readonly player: Player;
  readonly own: OwnState;
  /** The tick, and the count of acknowledged inputs, as of its last motion. */
  tick: number;
  acked: number;
}

/** Writes a World into the room's schema. A value that is set to what it already is sends nothing. */
export class Projection {
  readonly state = new WorldState({ status: new StatusState() });
  readonly motion: MotionProjection;
  private readonly chunks: ChunkProjection;
  private readonly crew = new Map<number, CrewmateState>();
  private readonly viewers = new Set<Viewer>();
  private readonly lanterns: Uint8Array;
  private readonly hasChanged = (inventory: Inventory): boolean => this.world.changes.inventories.has(inventory);
  private hasUnwatched = false;

  constructor(private readonly world: World) {
    this.chunks = new ChunkProjection(world, this.state.chunks);
    this.motion = new MotionProjection(world);
    this.lanterns = world.lanterns.slice();
    this.state.lanterns.push(...this.lanterns);
    writeCounts(world.stash, this.state.stash);
    this.syncStatus();
  }

  addViewer(sessionId: string, player: Player, view: StateView = new StateView()): Viewer {
    const viewer = {
      sessionId,
      player,
      own: WIRE.own.write(new OwnState(), player),
      view,
      chunks: new Set<number>(),
      anchor: { x: Infinity, y: 0 },
      awaited: [],
      knowsSlot: [],
      tick: 0,
      acked: 0,
    };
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

  /** Call after each step, before `clearChanges`. */
  sync(): void {
    const { world, state } = this;
    const { inventories, graves } = world.changes;
    if (this.hasUnwatched) this.chunks.sweep();
    this.hasUnwatched = false;
    this.syncStatus();
    this.syncLanterns();
    this.syncCrew();
    this.chunks.sync();
    this.motion.sync();
    if (inventories.has(world.stash)) writeCounts(world.stash, state.stash);
    for (const viewer of this.viewers) {
      const { player, own } = viewer;
      WIRE.own.write(own, player, this.hasChanged);
      if (graves.length > 0 && graves.some(({ owner }) => owner === player.id)) this.writeOwnGraves(viewer);
      if (this.chunks.follow(viewer, player)) this.hasUnwatched = true;
    }
    if (this.isBehind) this.chunks.giveChunks([...this.viewers]);
  }

  /** A client is waiting for chunks. */
  get isBehind(): boolean {
    for (const { awaited } of this.viewers) if (awaited.length > 0) return true;
    return false;
  }

  private syncStatus(): void {
    WIRE.status.write(this.state.status, this.world.status).rituals = this.world.terrain.rituals;
  }

  private syncLanterns(): void {
    const { lanterns, stands } = this.world;
    for (let hub = 0; hub < lanterns.length; hub++) {
      if (lanterns[hub] === this.lanterns[hub]) continue;
      this.lanterns[hub] = lanterns[hub];
      this.state.lanterns[hub] = lanterns[hub];
    }
    const sent = this.state.stands;
    for (const [hub, stand] of stands)
      sent.set(String(hub), WIRE.stand.write(sent.get(String(hub)) ?? new StandState(), stand));
    if (sent.size > stands.size) for (const hub of [...sent.keys()]) if (!stands.has(Number(hub))) sent.delete(hub);
  }

  private syncCrew(): void {
    const { crew } = this.world;
    for (const player of crew.values())
      WIRE.crewmate.write(this.crew.get(player.id) ?? this.addCrewmate(player), player);
    if (this.crew.size === crew.size) return;
    for (const id of this.crew.keys()) if (!crew.has(id) && this.crew.delete(id)) this.state.crew.delete(String(id));
  }

  private addCrewmate({ id }: Player): CrewmateState {
    const state = new CrewmateState();
    this.crew.set(id, state);
    this.state.crew.set(String(id), state);
    return state;
  }

  private writeOwnGraves({ player, own }: Viewer): void {
    const graves = ownGravestones(this.world, player);
    for (const key of [...own.graves.keys()]) if (!graves.some(({ id }) => String(id) === key)) own.graves.delete(key);
    for (const grave of graves) showGravestone(own.graves, grave);
  }
}
