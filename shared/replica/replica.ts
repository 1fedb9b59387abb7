import type { Catalog } from '../content/catalog.ts';
import { PieceMirror } from '../features/cutting/mirror.ts';
import type { Enemy } from '../features/enemies/state.ts';
import type { Gravestone } from '../features/falling/state.ts';
import type { Stand } from '../features/lanterns/state.ts';
import type { Fixture } from '../game/fixtures.ts';
import { type Crewmate, crewmateCodec, type Self, selfCodec } from '../game/player.ts';
import type { Status } from '../game/status.ts';
import { forEachTransient, TRANSIENT_NAMES, type Transients } from '../game/transients.ts';
import type { GameView } from '../game/view.ts';
import { type Chunk, tileOfCell } from '../hex/chunk.ts';
import { TileMap } from '../hex/tile-map.ts';
import type { MotionReader } from '../protocol/socket/motion.ts';
import { type ChunkState, type OwnState, readFixture, WIRE, type WorldState } from '../protocol/socket/state.ts';
import type { Items } from '../state/codecs.ts';
import { Terrain } from '../terrain/terrain.ts';
import { Generator } from '../worldgen/generator.ts';
import type { Genesis } from '../worldgen/genesis.ts';
import { digestView, type ViewDigest } from './audit.ts';
import { CollectionMirror } from './collection-mirror.ts';
import type { Cue } from './cues.ts';
import { MotionMirror } from './motion-mirror.ts';
import { TileMirror } from './tile-mirror.ts';

/** The room's state, unpacked into the same plain objects that the server's rules work on. */
export class Replica implements GameView {
  tick = 0;
  readonly terrain: Terrain;
  readonly tiles: TileMirror;
  readonly looseRock: PieceMirror;
  readonly me: Self;
  readonly crew = new Map<number, Crewmate>();
  readonly fixtures = new TileMap<Fixture>();
  private readonly mirrors = {
    fixtures: new CollectionMirror<Fixture>(readFixture, this.fixtures),
    ...forEachTransient((name) => new CollectionMirror((state) => WIRE[name].read(state) as never)),
    graves: new CollectionMirror<Gravestone>((state) => WIRE.gravestone.read(state)),
  };
  readonly shots: Transients['shots'] = this.mirrors.shots.things;
  readonly pieces: Transients['pieces'] = this.mirrors.pieces.things;
  readonly fuses: Transients['fuses'] = this.mirrors.fuses.things;
  readonly graves = this.mirrors.graves.things;
  readonly enemies: ReadonlyMap<number, Enemy>;
  readonly stands = new Map<number, Stand>();
  stash: Items = new Map();
  lanterns: number[] = [];
  status!: Status;
  private readonly movers: MotionMirror;
  private chunks = new Map<Chunk, ChunkState>();

  constructor(
    readonly catalog: Catalog,
    genesis: Genesis,
    player: number,
    private readonly cue: (cue: Cue) => void,
  ) {
    this.terrain = new Terrain(new Generator(genesis), catalog.content.materials);
    this.tiles = new TileMirror(this.terrain, cue);
    this.looseRock = new PieceMirror(this, cue);
    this.me = selfCodec.parse({ id: player });
    this.movers = new MotionMirror(catalog.content.enemies, cue);
    this.enemies = this.movers.enemies;
  }

  /** `isChanged` says which of the state's objects and collections were touched by patches. */
  readState(state: WorldState, own: OwnState, isChanged: (part: object) => boolean): void {
    if (WIRE.status.isChanged(state.status, isChanged)) {
      this.status = WIRE.status.read(state.status);
      this.terrain.setRituals(state.status.rituals);
    }
    if (isChanged(state.lanterns)) this.lanterns = [...state.lanterns];
    if (isChanged(state.stash)) this.stash = new Map(state.stash);
    if (WIRE.own.isChanged(own, isChanged)) Object.assign(this.me, WIRE.own.read(own));
    if (isChanged(own.graves)) this.mirrors.graves.update(own.graves);
    this.stands.clear();
    state.stands.forEach((stand, hub) => void this.stands.set(Number(hub), WIRE.stand.read(stand)));
    this.readCrew(state, isChanged);
    this.readChunks(state, isChanged);
    this.looseRock.read(this.pieces, this.me.id);
  }

  /** Call after `readState`. It puts the local player, too, where the server has them. */
  readMovers(motion: MotionReader): void {
    this.movers.read(motion, this.tick);
    for (const mate of this.crew.values()) this.movers.poses.get(mate.id)?.copyTo(mate);
  }

  /** The parts of the view that are not as the server's World had them at this same tick. */
  differences(server: ViewDigest): string[] {
    const unpredicted = { ...this.me };
    this.movers.poses.get(this.me.id)?.copyTo(unpredicted);
    const crew = new Map(this.crew).set(this.me.id, unpredicted);
    const own = digestView({ ...this, crew }, this.tiles.digests());
    return (Object.keys(own) as (keyof ViewDigest)[]).filter((part) => own[part] !== server[part]);
  }

  private readCrew(state: WorldState, isChanged: (part: object) => boolean): void {
    state.crew.forEach((sent, key) => {
      const id = Number(key);
      const known = this.crew.get(id);
      const mate = known ?? (id === this.me.id ? this.me : crewmateCodec.parse({ id }));
      const { hp } = mate;
      if (known === undefined || WIRE.crewmate.isChanged(sent, isChanged))
        this.crew.set(id, Object.assign(mate, WIRE.crewmate.read(sent)));
      if (mate.hp < hp) this.cue({ type: 'playerHurt', player: id, damage: hp - mate.hp });
    });
    if (this.crew.size === state.crew.size) return;
    for (const id of this.crew.keys()) if (!state.crew.has(String(id))) this.crew.delete(id);
  }

  private readChunks(state: WorldState, isChanged: (part: object) => boolean): void {
    const { fixtures, graves } = this.mirrors;
    if (isChanged(state.chunks)) this.readView(state);
    for (const [chunk, part] of this.chunks) {
      const isNew = !this.tiles.has(chunk);
      if (isNew || isChanged(part.dug) || isChanged(part.marks)) this.tiles.read(chunk, part);
      if (isNew || isChanged(part.fixtures)) fixtures.update(part.fixtures, (cell) => tileOfCell(chunk, Number(cell)));
      for (const name of TRANSIENT_NAMES) if (isNew || isChanged(part[name])) this.mirrors[name].update(part[name]);
      if (isNew || isChanged(part.graves)) graves.update(part.graves);
    }
  }

  private readView(state: WorldState): void {
    const before = this.chunks;
    this.chunks = new Map([...state.chunks].map(([key, part]) => [Number(key), part]));
    for (const [chunk, part] of before) {
      if (this.chunks.get(chunk) === part) continue;
      this.tiles.drop(chunk);
      for (const [name, mirror] of Object.entries(this.mirrors)) mirror.drop(part[name as keyof typeof this.mirrors]);
    }
  }
}
