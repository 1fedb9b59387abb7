import type { MapSchema } from '@colyseus/schema';
import type { Catalog } from '../content/catalog.ts';
import {
  type Crewmate,
  type Enemy,
  type Fixture,
  type Gravestone,
  type Self,
  type Shot,
  Stance,
  stanceTicks,
} from '../game/things.ts';
import type { GameView, Phase, Stand, Status, WorldOptions } from '../game/view.ts';
import type { Chunk } from '../hex/chunk.ts';
import { NEIGHBOURS, type Tile } from '../hex/tile.ts';
import { Use } from '../protocol/input.ts';
import { tileOfCell, unpackBody, unpackCourse, unpackFixture, unpackPose, unpackStand } from '../protocol/packing.ts';
import type { ChunkState, GraveState, OwnState, StatusState, WorldState } from '../protocol/state.ts';
import { Terrain } from '../terrain/terrain.ts';
import { Generator } from '../worldgen/generator.ts';
import type { Genesis } from '../worldgen/genesis.ts';
import type { Cue } from './cues.ts';
import { TileMirror } from './tile-mirror.ts';

function newCrewmate(id: number): Crewmate {
  return {
    id,
    name: '',
    x: 0,
    y: 0,
    facing: 16,
    use: Use.none,
    tool: '',
    hp: 0,
    downTicks: 0,
    reviveTicks: 0,
    recallTicks: 0,
  };
}

function copy(from: MapSchema<number>, to: Map<string, number>): void {
  to.clear();
  from.forEach((count, item) => void to.set(item, count));
}

function readStatus(state: StatusState): Status {
  const { maxPlayers, lives, generation, digFront, wonAtTick } = state;
  return {
    options: {
      difficulty: state.difficulty as WorldOptions['difficulty'],
      caveIns: [false, true, null][state.caveIns],
      maxPlayers,
    },
    phase: state.phase as Phase,
    pressure: state.pressureTenths / 10,
    lives,
    generation,
    digFront,
    wonAtTick,
    vote: JSON.parse(state.vote),
  };
}

/** The room's state, unpacked into the same plain objects that the server's rules work on. */
export class Replica implements GameView {
  tick = 0;
  readonly terrain: Terrain;
  readonly tiles: TileMirror;
  readonly me: Self & { bag: Map<string, number>; picks: Map<string, number> };
  readonly crew = new Map<number, Crewmate>();
  readonly enemies = new Map<number, Enemy>();
  readonly shots = new Map<number, Shot>();
  readonly fixtures = new Map<Tile, Fixture>();
  readonly graves = new Map<number, Gravestone>();
  readonly stands = new Map<number, Stand>();
  readonly stash = new Map<string, number>();
  lanterns: number[] = [];
  status!: Status;
  private chunks = new Map<Chunk, ChunkState>();
  private readonly courses = new WeakMap<Enemy, number>();

  constructor(
    readonly catalog: Catalog,
    genesis: Genesis,
    player: number,
    private readonly cue: (cue: Cue) => void,
  ) {
    this.terrain = new Terrain(new Generator(genesis), catalog.content.materials);
    this.tiles = new TileMirror(this.terrain, cue);
    this.me = { ...newCrewmate(player), bag: new Map(), picks: new Map() };
  }

  /** `isChanged` says which of the state's objects and collections the patch has touched. */
  read(state: WorldState, own: OwnState, isChanged: (part: object) => boolean): void {
    this.tick = state.tickHigh * 256 + state.tickLow;
    if (isChanged(state.status)) {
      this.status = readStatus(state.status);
      this.terrain.setRituals(state.status.rituals);
    }
    if (isChanged(state.lanterns)) this.lanterns = [...state.lanterns];
    if (isChanged(state.stash)) copy(state.stash, this.stash);
    if (isChanged(own.bag)) copy(own.bag, this.me.bag);
    if (isChanged(own.picks)) copy(own.picks, this.me.picks);
    if (isChanged(state.stands)) {
      this.stands.clear();
      state.stands.forEach((stand, hub) => void this.stands.set(Number(hub), unpackStand(stand)));
    }
    this.readCrew(state);

    const isViewNew = isChanged(state.chunks);
    if (isViewNew) this.readView(state);
    let [enemies, shots, fixtures, graves] = [isViewNew, isViewNew, isViewNew, isViewNew || isChanged(own.graves)];
    for (const [chunk, part] of this.chunks) {
      if (!this.tiles.has(chunk) || isChanged(part.dug) || isChanged(part.marks)) this.tiles.read(chunk, part);
      enemies ||= isChanged(part.courses) || isChanged(part.bodies);
      shots ||= isChanged(part.shots);
      fixtures ||= isChanged(part.fixtures);
      graves ||= isChanged(part.graves);
    }
    if (enemies) this.readEnemies();
    if (shots) this.readShots();
    if (fixtures) this.readFixtures();
    if (graves) this.readGraves(own);
  }

  private readView(state: WorldState): void {
    const before = this.chunks;
    this.chunks = new Map([...state.chunks].map(([key, part]) => [Number(key), part]));
    for (const [chunk, part] of before) if (this.chunks.get(chunk) !== part) this.tiles.drop(chunk);
  }

  private readCrew(state: WorldState): void {
    state.crew.forEach(({ name, region, tool, hp, downTicks, reviveTicks, recallTicks }, key) => {
      const id = Number(key);
      const mate = this.crew.get(id) ?? (id === this.me.id ? this.me : newCrewmate(id));
      const damage = mate.hp - hp;
      unpackPose(state.poses.get(key) ?? 0, region, mate);
      this.crew.set(id, Object.assign(mate, { name, tool, hp, downTicks, reviveTicks, recallTicks }));
      if (damage > 0) this.cue({ type: 'playerHurt', player: id, damage });
    });
    if (this.crew.size === state.crew.size) return;
    for (const id of this.crew.keys()) if (!state.crew.has(String(id))) this.crew.delete(id);
  }

  private readEnemies(): void {
    const seen = new Set<number>();
    for (const [chunk, { courses, bodies }] of this.chunks) {
      courses.forEach((course, key) => {
        if (this.readEnemy(Number(key), chunk, course, bodies.get(key) ?? 0)) seen.add(Number(key));
      });
    }
    for (const id of this.enemies.keys()) if (!seen.has(id)) this.enemies.delete(id);
  }

  /** False if it is dead. A slain enemy stays in the state for one patch, to tell it from one that left. */
  private readEnemy(id: number, chunk: Chunk, course: number, body: number): boolean {
    const { kindIndex, hp } = unpackBody(body);
    const known = this.enemies.get(id);
    const kind = this.catalog.content.enemies[kindIndex];
    const enemy = known ?? { id, kind, hp, stance: Stance.idle, from: 0, to: 0, side: 0, since: 0, until: 0 };
    if (this.courses.get(enemy) !== chunk * 0x10000 + course) {
      this.courses.set(enemy, chunk * 0x10000 + course);
      const { from, side, stance } = unpackCourse(chunk, course);
      const to = stance === Stance.walk || stance === Stance.charge ? from + NEIGHBOURS[side] : from;
      Object.assign(enemy, { from, to, side, stance, since: this.tick, until: this.tick + stanceTicks(kind, stance) });
      if (stance === Stance.windup) this.cue({ type: 'enemyWindup', enemy });
    }
    if (hp < enemy.hp) this.cue({ type: 'enemyHurt', enemy, damage: enemy.hp - hp });
    if (hp === 0 && known !== undefined) this.cue({ type: 'enemySlain', enemy });
    enemy.hp = hp;
    this.enemies.set(id, enemy);
    return hp > 0;
  }

  private readShots(): void {
    this.shots.clear();
    for (const { shots } of this.chunks.values()) {
      shots.forEach(({ x, y, heading, unitsPerTick, since, hostile }, key) => {
        this.shots.set(Number(key), { id: Number(key), x, y, heading, unitsPerTick, since, hostile });
      });
    }
  }

  private readFixtures(): void {
    this.fixtures.clear();
    for (const [chunk, { fixtures }] of this.chunks) {
      fixtures.forEach(
        (packed, cell) => void this.fixtures.set(tileOfCell(chunk, Number(cell)), unpackFixture(packed)),
      );
    }
  }

  private readGraves(own: OwnState): void {
    this.graves.clear();
    const add = ({ tile, owner, name }: GraveState, key: string): void =>
      void this.graves.set(Number(key), { id: Number(key), tile, owner, name });
    for (const { graves } of [own, ...this.chunks.values()]) graves.forEach(add);
  }
}
