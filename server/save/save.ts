import type { z } from 'zod';
import { serverGravestoneCodec } from '../../shared/features/falling/state.ts';
import { describeProgress } from '../../shared/features/welcome/progress.ts';
import { playerCodec } from '../../shared/game/player.ts';
import { type Chunk, MASK_WORDS } from '../../shared/hex/chunk.ts';
import type { Tile } from '../../shared/hex/tile.ts';
import type { TileMap } from '../../shared/hex/tile-map.ts';
import { runToEnd, type SlicedJob } from '../../shared/sliced-job.ts';
import type { Frozen } from '../../shared/state/codecs.ts';
import { encodeJson } from '../../shared/state/encode.ts';
import { jsonBytes, type RecordChange, type WorldRecord } from '../records.ts';
import type { Unsaved } from '../world/changes.ts';
import type { World } from '../world/world.ts';
import { RECORD_FORMAT } from './formats.ts';
import { coreRecord, extrasRecord, totalsOf } from './record-schemas.ts';

const utf8 = new TextEncoder();

function encode<Codec extends z.ZodType>(codec: Codec, value: Frozen<z.output<Codec>>): Uint8Array {
  return utf8.encode(encodeJson(codec, value as z.output<Codec>));
}

/** The `core` record. It holds the online players too, so that most saves write few rows. */
function coreOf(world: World): Uint8Array {
  const enemies = [...world.enemies.values()].map((enemy) => ({ ...enemy, kind: enemy.kind.id }));
  return encode(coreRecord, {
    ...world,
    enemies,
    rituals: world.terrain.rituals,
    totals: totalsOf(world),
    progress: describeProgress(world),
  });
}

/** The dug tiles' mask and, where there are any, the refilled tiles' after it: little-endian words. */
function tilesOf(world: World, chunk: Chunk): Uint8Array | null {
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

function extrasOf({ terrain, fixtures }: World, chunk: Chunk): Uint8Array | null {
  if (terrain.marks.inChunk(chunk).size + fixtures.inChunk(chunk).size === 0) return null;
  const byTile = <T>(things: TileMap<T>): [Tile, T][] => [...things.inChunk(chunk)].sort(([a], [b]) => a - b);
  return encode(extrasRecord, {
    marks: byTile(terrain.marks).map(([tile, { material, hp, maxHp }]): [Tile, number, number, number] => [
      tile,
      material,
      hp,
      maxHp,
    ]),
    fixtures: byTile(fixtures) as z.output<typeof extrasRecord>['fixtures'],
  });
}

function* recordsOf(
  world: World,
  { genesis, chunks, players, graves }: Omit<Unsaved, 'journal'>,
): SlicedJob<RecordChange[]> {
  const changes: RecordChange[] = [{ kind: 'core', id: 0, data: coreOf(world) }];
  if (genesis) {
    const record = { format: RECORD_FORMAT, ...world.terrain.generator.genesis, secret: world.secret };
    changes.push({ kind: 'genesis', id: 0, data: jsonBytes(record) });
  }
  for (const id of chunks) {
    changes.push({ kind: 'tiles', id, data: tilesOf(world, id) }, { kind: 'extras', id, data: extrasOf(world, id) });
    yield;
  }
  for (const id of players) {
    const player = world.players.get(id);
    if (!world.crew.has(id)) changes.push({ kind: 'player', id, data: player ? encode(playerCodec, player) : null });
  }
  for (const id of graves) {
    const grave = world.graves.get(id);
    changes.push({ kind: 'grave', id, data: grave ? encode(serverGravestoneCodec, grave) : null });
  }
  return changes;
}

/** Copies what changed since the last call. The world must not step until it is done, which is at once for a few chunks. */
export function* takeUnsaved(world: World): SlicedJob<RecordChange[]> {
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
  return runToEnd(recordsOf(world, everything))
    .filter((record): record is WorldRecord => record.data !== null)
    .sort((a, b) => (a.kind === b.kind ? a.id - b.id : a.kind < b.kind ? -1 : 1));
}
