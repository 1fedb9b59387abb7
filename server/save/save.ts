import { type Chunk, MASK_WORDS } from '../../shared/hex/chunk.ts';
import { finish, type Work } from '../world/work.ts';
import type { Player, World } from '../world/world.ts';
import { RECORD_FORMAT } from './formats.ts';
import type { CoreRecord, ExtrasRecord, PlayerRecord } from './record-schemas.ts';
import { jsonBytes, type RecordChange, type WorldRecord } from './records.ts';

const CHUNKS_PER_SLICE = 64;

function playerRecord(player: Player): PlayerRecord {
  const { id, name, x, y, facing, use, hp, downTicks, reviveTicks, recallTicks } = player;
  const { lastInputTick, readyTick, safeUntilTick, reviver, deeds } = player;
  const timers = { downTicks, reviveTicks, recallTicks, lastInputTick, readyTick, safeUntilTick };
  return { id, name, x, y, facing, use, hp, ...timers, bag: [...player.bag], picks: [...player.picks], reviver, deeds };
}

/** Saved with the core, so that a load notices any other record that has gone missing. */
export function totalsOf({ terrain, refilled, players, graves, fixtures }: World): CoreRecord['totals'] {
  return {
    dug: terrain.dug.size,
    refilled: refilled.size,
    marks: terrain.marks.size,
    players: players.size,
    graves: graves.size,
    fixtures: fixtures.size,
  };
}

/** All that changes from second to second, the players online included, so that most saves write few rows. */
function coreRecord(world: World): CoreRecord {
  const { tick, nextId, status, phaseTicks, deeds, horde, terrain, ledger } = world;
  return {
    tick,
    nextId,
    random: world.random.state,
    rituals: terrain.rituals,
    totals: totalsOf(world),
    status,
    phaseTicks,
    deeds,
    lanterns: [...world.lanterns],
    stands: [...world.stands],
    stash: [...world.stash],
    mined: [...ledger.mined],
    spent: [...ledger.spent],
    placed: [...ledger.placed],
    timers: [...world.timers],
    crew: [...world.crew.values()].map(playerRecord),
    enemies: [...world.enemies.values()].map((foe) => {
      const { id, kind, hp, stance, from, to, side, since, until, stand, aim, chargeLeft } = foe;
      return [id, kind.id, hp, stance, from, to, side, since, until, stand, aim, chargeLeft];
    }),
    shots: [...world.shots.values()],
    horde,
  };
}

/** The dug tiles' mask and, where there are any, the refilled tiles' after it: little-endian words. */
function tilesRecord(world: World, chunk: Chunk): Uint8Array | null {
  const dug = world.terrain.dug.maskOf(chunk);
  const refilled = world.refilled.size > 0 ? world.refilled.maskOf(chunk) : undefined;
  const masks = refilled?.some(Boolean) ? [dug, refilled] : dug.some(Boolean) ? [dug] : [];
  if (masks.length === 0) return null;
  const bytes = new DataView(new ArrayBuffer(masks.length * MASK_WORDS * 4));
  for (const [index, mask] of masks.entries()) {
    for (let word = 0; word < MASK_WORDS; word++) bytes.setUint32((index * MASK_WORDS + word) * 4, mask[word], true);
  }
  return new Uint8Array(bytes.buffer);
}

function extrasRecord(world: World, chunk: Chunk): Uint8Array | null {
  const byTile = <T>(entries: ReadonlyMap<number, T>): [number, T][] => [...entries].sort(([a], [b]) => a - b);
  const record: ExtrasRecord = {
    marks: byTile(world.terrain.marks.inChunk(chunk)).map(([tile, { material, hp, maxHp }]) => [
      tile,
      material,
      hp,
      maxHp,
    ]),
    fixtures: byTile(world.fixtures.inChunk(chunk)).map(([tile, fixture]) => [
      tile,
      fixture.kind === 'excavator' ? { ...fixture, hopper: [...fixture.hopper] } : fixture,
    ]),
  };
  return record.marks.length + record.fixtures.length === 0 ? null : jsonBytes(record);
}

function* recordsOf(world: World, { genesis, chunks, players, graves }: World['unsaved']): Work<RecordChange[]> {
  const changes: RecordChange[] = [{ kind: 'core', id: 0, data: jsonBytes(coreRecord(world)) }];
  if (genesis) {
    const record = { format: RECORD_FORMAT, ...world.terrain.generator.genesis, secret: world.secret };
    changes.push({ kind: 'genesis', id: 0, data: jsonBytes(record) });
  }
  let count = 0;
  for (const id of chunks) {
    changes.push(
      { kind: 'tiles', id, data: tilesRecord(world, id) },
      { kind: 'extras', id, data: extrasRecord(world, id) },
    );
    if (++count % CHUNKS_PER_SLICE === 0) yield;
  }
  for (const id of players) {
    const player = world.players.get(id);
    if (player !== undefined && !world.crew.has(id))
      changes.push({ kind: 'player', id, data: jsonBytes(playerRecord(player)) });
  }
  for (const id of graves) {
    const grave = world.graves.get(id);
    const data =
      grave && jsonBytes({ id, tile: grave.tile, owner: grave.owner, name: grave.name, contents: [...grave.contents] });
    changes.push({ kind: 'grave', id, data: data ?? null });
  }
  return changes;
}

/** Copies what changed since the last call. The world must not step until it is done, which is at once for a few chunks. */
export function* takeUnsaved(world: World): Work<RecordChange[]> {
  const { unsaved } = world;
  const changes = yield* recordsOf(world, unsaved);
  unsaved.genesis = false;
  for (const ids of [unsaved.chunks, unsaved.players, unsaved.graves]) ids.clear();
  return changes;
}

/** The whole world. Two worlds that are the same give the same bytes in the same order. */
export function saveWorld(world: World): WorldRecord[] {
  const { terrain, fixtures, refilled } = world;
  const everything = {
    genesis: true,
    chunks: new Set([...terrain.dug.chunks(), ...refilled.chunks(), ...terrain.marks.chunks(), ...fixtures.chunks()]),
    players: new Set(world.players.keys()),
    graves: new Set(world.graves.keys()),
  };
  return finish(recordsOf(world, everything))
    .filter((record): record is WorldRecord => record.data !== null)
    .sort((a, b) => (a.kind === b.kind ? a.id - b.id : a.kind < b.kind ? -1 : 1));
}
