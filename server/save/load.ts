import { checkGenesis } from '../../shared/content/check-terrain.ts';
import type { Content } from '../../shared/content/schema.ts';
import { CELL_OFFSETS, chunkCentre, MASK_WORDS } from '../../shared/hex/chunk.ts';
import { isInWorld } from '../../shared/hex/tile.ts';
import { toolInHand } from '../../shared/terrain/dig-rules.ts';
import { addGrave } from '../features/falling/gravestones.ts';
import { writeFill } from '../world/fill.ts';
import type { Work } from '../world/work.ts';
import { blankWorld, clearChanges, type Player, type World } from '../world/world.ts';
import { convertRecords } from './formats.ts';
import {
  type CoreRecord,
  coreRecord,
  extrasRecord,
  genesisRecord,
  graveRecord,
  type PlayerRecord,
  playerRecord,
} from './record-schemas.ts';
import { damaged, parseRecord, recordOf, UnreadableWorld, type WorldRecord } from './records.ts';
import { totalsOf } from './save.ts';

const MASK_BYTES = MASK_WORDS * 4;
const RECORDS_PER_SLICE = 32;

/** The world as it was saved, with no repair: for checking. Its connected set is still empty. */
export function* readWorld(content: Content, stored: readonly WorldRecord[]): Work<World> {
  const records = convertRecords(stored) ?? stored;
  const first = recordOf(records, 'genesis');
  const second = recordOf(records, 'core');
  const { secret, ...genesis } = parseRecord(genesisRecord, first);
  const [mistake] = checkGenesis(genesis);
  if (mistake !== undefined) throw damaged(first, mistake.cause);
  const core = parseRecord(coreRecord, second);
  const world = blankWorld(content, genesis, secret);
  yield;
  let count = 0;
  for (const record of records.toSorted((a, b) => a.id - b.id)) {
    readRecord(world, record);
    if (++count % RECORDS_PER_SLICE === 0) yield;
  }
  readCore(world, core, second);
  checkTotals(world, core.totals);
  clearChanges(world);
  world.unsaved.genesis = false;
  world.unsaved.graves.clear();
  return world;
}

/** The world, ready to step: connectivity is rebuilt and stranded pockets are filled. Those who were online still are. */
export function* loadWorld(content: Content, records: readonly WorldRecord[]): Work<World> {
  const world = yield* readWorld(content, records);
  yield* writeFill(world, world.terrain.dug);
  clearChanges(world);
  return world;
}

function readRecord(world: World, record: WorldRecord): void {
  if (record.kind === 'tiles') readTiles(world, record);
  if (record.kind === 'player') readPlayer(world, parseRecord(playerRecord, record));
  if (record.kind === 'grave') {
    const grave = parseRecord(graveRecord, record);
    addGrave(world, { ...grave, contents: new Map(grave.contents) });
  }
  if (record.kind !== 'extras') return;
  const { marks, fixtures } = parseRecord(extrasRecord, record);
  for (const [tile, material, hp, maxHp] of marks) {
    if (world.terrain.materials[material] === undefined) throw damaged(record, 'a tile is of no known material');
    world.terrain.marks.set(tile, { material, hp, maxHp });
  }
  for (const [tile, fixture] of fixtures) {
    world.fixtures.set(tile, fixture.kind === 'excavator' ? { ...fixture, hopper: new Map(fixture.hopper) } : fixture);
  }
}

function readTiles(world: World, record: WorldRecord): void {
  const { id, data } = record;
  if (data.length !== MASK_BYTES && data.length !== 2 * MASK_BYTES) throw damaged(record, 'it has the wrong length');
  const centre = chunkCentre(id);
  for (const [index, tiles] of [world.terrain.dug, world.refilled].entries()) {
    if (index * MASK_BYTES === data.length) break;
    CELL_OFFSETS.forEach((offset, cell) => {
      if (((data[index * MASK_BYTES + (cell >>> 3)] >>> (cell & 7)) & 1) === 0) return;
      if (id > 0xffff || !isInWorld(centre + offset)) throw damaged(record, 'a tile lies outside the world');
      tiles.add(centre + offset);
    });
  }
}

function readPlayer(world: World, record: PlayerRecord): Player {
  const { id, name, x, y, facing, use, hp, downTicks, reviveTicks, recallTicks } = record;
  const { lastInputTick, readyTick, safeUntilTick, reviver, deeds } = record;
  const bag = new Map(record.bag);
  const picks = new Map(record.picks);
  const tool = toolInHand(world.catalog, picks)?.id ?? '';
  const player: Player = {
    id,
    name,
    x,
    y,
    facing,
    use,
    tool,
    hp,
    downTicks,
    reviveTicks,
    recallTicks,
    bag,
    picks,
    lastInputTick,
    readyTick,
    safeUntilTick,
    reviver,
    deeds,
  };
  world.players.set(id, player);
  return player;
}

function readCore(world: World, core: CoreRecord, record: WorldRecord): void {
  const { tick, nextId, phaseTicks, horde } = core;
  Object.assign(world, { tick, nextId, phaseTicks, horde });
  Object.assign(world.status, core.status);
  Object.assign(world.deeds, core.deeds);
  world.random.state = core.random;
  world.terrain.setRituals(core.rituals);
  if (core.lanterns.length !== world.lanterns.length || core.stands.some(([hub]) => hub >= world.lanterns.length)) {
    throw damaged(record, 'its lanterns are not those of the level');
  }
  world.lanterns.set(core.lanterns);
  const fill = <K, V>(map: Map<K, V>, entries: [K, V][]): void => {
    for (const [key, value] of entries) map.set(key, value);
  };
  fill(world.stands, core.stands);
  fill(world.timers, core.timers);
  fill(world.stash, core.stash);
  for (const column of ['mined', 'spent', 'placed'] as const) fill(world.ledger[column], core[column]);
  for (const shot of core.shots) world.shots.set(shot.id, shot);
  for (const player of core.crew) world.crew.set(player.id, readPlayer(world, player));
  for (const [id, kindId, hp, stance, from, to, side, since, until, stand, aim, chargeLeft] of core.enemies) {
    const kind = world.catalog.enemies.get(kindId);
    // A content edit may have removed its kind.
    if (kind === undefined) continue;
    const foe = { id, kind, hp, stance, from, to, side, since, until, stand, aim, chargeLeft };
    world.enemies.set(id, foe);
    world.taken.set(to, foe);
  }
}

function checkTotals(world: World, saved: CoreRecord['totals']): void {
  const found = totalsOf(world);
  for (const what of Object.keys(saved) as (keyof typeof saved)[]) {
    if (found[what] === saved[what]) continue;
    const things = what === 'dug' || what === 'refilled' ? `${what} tiles` : what;
    throw new UnreadableWorld(`it is damaged: it should hold ${saved[what]} ${things}, and holds ${found[what]}`);
  }
}
