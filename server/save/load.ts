import type { z } from 'zod';
import { checkGenesis } from '../../shared/content/check-terrain.ts';
import type { Content } from '../../shared/content/schema.ts';
import { toolInHand } from '../../shared/features/digging/dig-rules.ts';
import type { serverEnemyCodec } from '../../shared/features/enemies/state.ts';
import { serverGravestoneCodec } from '../../shared/features/falling/state.ts';
import { type Player, playerCodec } from '../../shared/game/player.ts';
import { CELL_OFFSETS, chunkCentre, MASK_WORDS } from '../../shared/hex/chunk.ts';
import { isInWorld } from '../../shared/hex/tile.ts';
import type { SlicedJob } from '../../shared/sliced-job.ts';
import { Generator } from '../../shared/worldgen/generator.ts';
import { Surface } from '../../shared/worldgen/surface.ts';
import { addGravestone } from '../features/falling/gravestones.ts';
import { damaged, parseRecord, recordOf, UnreadableWorld, type WorldRecord } from '../records.ts';
import { writeFill } from '../step/fill.ts';
import { clearChanges } from '../world/changes.ts';
import { crewRecord } from '../world/views.ts';
import { untouchedWorld, type World } from '../world/world.ts';
import { convertRecords } from './formats.ts';
import { coreRecord, extrasRecord, genesisRecord, type Totals, totalsOf } from './record-schemas.ts';

const MASK_BYTES = MASK_WORDS * 4;

/** The world as it was saved, with no repair: for checking. Its connected set is still empty. */
export function* readWorld(content: Content, stored: readonly WorldRecord[]): SlicedJob<World> {
  const records = convertRecords(stored) ?? stored;
  const first = recordOf(records, 'genesis');
  const second = recordOf(records, 'core');
  const { secret, ...genesis } = parseRecord(genesisRecord, first);
  const [mistake] = checkGenesis(genesis);
  if (mistake !== undefined) throw damaged(first, mistake.cause);
  const { enemies, rituals, totals, progress: _, ...core } = parseRecord(coreRecord, second);
  yield;
  const surface = new Surface(genesis.seed);
  yield;
  const generator = new Generator(genesis, surface);
  yield;
  const world = untouchedWorld(content, generator, secret, core);
  const hubs = world.terrain.generator.level.hubs.length;
  if (core.lanterns.length !== hubs || [...core.stands.keys()].some((hub) => hub >= hubs)) {
    throw damaged(second, 'its lanterns are not those of the level');
  }
  world.terrain.setRituals(rituals);
  yield;
  for (const record of records.toSorted((a, b) => a.id - b.id)) {
    READERS[record.kind]?.(world, record);
    yield;
  }
  for (const player of world.crew.values()) addPlayer(world, player);
  for (const enemy of enemies) restoreEnemy(world, enemy);
  checkTotals(world, totals);
  // Format 1 kept no record of a win.
  if (world.status.wonAtTick > 0) world.record ??= crewRecord(world);
  clearChanges(world);
  world.unsaved.genesis = false;
  for (const ids of [world.unsaved.chunks, world.unsaved.players, world.unsaved.graves]) ids.clear();
  return world;
}

/**
 * The world, ready to step: connectivity is rebuilt and stranded pockets are filled. Players who were online still are.
 */
export function* loadWorld(content: Content, records: readonly WorldRecord[]): SlicedJob<World> {
  const world = yield* readWorld(content, records);
  yield* writeFill(world, world.terrain.dug);
  clearChanges(world);
  return world;
}

/**
 * A reader for each kind of record. `genesis` and `core` are read before the others, and only format 2 has `journal`.
 */
const READERS: Record<WorldRecord['kind'], ((world: World, record: WorldRecord) => void) | null> = {
  genesis: null,
  core: null,
  tiles: readTiles,
  extras: readExtras,
  player: (world, record) => addPlayer(world, parseRecord(playerCodec, record)),
  grave: (world, record) => addGravestone(world, parseRecord(serverGravestoneCodec, record)),
  journal: null,
};

function readExtras(world: World, record: WorldRecord): void {
  const { marks, fixtures } = parseRecord(extrasRecord, record);
  for (const [tile, material, hp, maxHp] of marks) {
    if (world.terrain.materials[material] === undefined) throw damaged(record, 'a tile is of no known material');
    world.terrain.marks.set(tile, { material, hp, maxHp });
  }
  for (const [tile, fixture] of fixtures) world.fixtures.set(tile, fixture);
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

function addPlayer(world: World, player: Player): void {
  // A content edit may have changed which of their picks is the best.
  player.tool = toolInHand(world.catalog, player.picks)?.id ?? '';
  world.players.set(player.id, player);
}

function restoreEnemy(world: World, saved: z.output<typeof serverEnemyCodec>): void {
  const kind = world.catalog.enemies.get(saved.kind);
  // A content edit may have removed the enemy's kind.
  if (kind === undefined) return;
  const enemy = { ...saved, kind };
  world.enemies.set(enemy.id, enemy);
  if (!enemy.isBuried) world.enemiesByTile.set(enemy.to, enemy);
}

function checkTotals(world: World, saved: Totals): void {
  const found = totalsOf(world);
  for (const what of Object.keys(saved) as (keyof typeof saved)[]) {
    if (found[what] === saved[what]) continue;
    const things = what === 'dug' || what === 'refilled' ? `${what} tiles` : what;
    throw new UnreadableWorld(`it is damaged: it should hold ${saved[what]} ${things}, and holds ${found[what]}`);
  }
}
