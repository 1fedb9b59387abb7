import type { Release } from '../../shared/protocol/api.ts';
import { type Statement, type Store, statement, type Tables } from './database.ts';

export type RecordingPart = Tables['recording_parts'];

/** A part of a recording is a save and then pieces of play. */
export interface RecordingPiece {
  isSave: boolean;
  ticks: number;
  /** Whether the piece ends with a tick that threw. */
  hasFault: boolean;
  data: Uint8Array;
}

/** Each world's newest first. */
export function listParts({ main }: Store, world?: string): Promise<RecordingPart[]> {
  const all = main.query.selectFrom('recording_parts').selectAll().orderBy('part', 'desc');
  return (world === undefined ? all : all.where('world', '=', world)).execute();
}

function putPiece({ main }: Store, row: Tables['recording_pieces']): Statement {
  return statement(main.query.insertInto('recording_pieces').values(row));
}

/** Begins a part, and returns its number. Rejects if the world is gone. */
export async function beginPart(
  store: Store,
  world: string,
  release: Release,
  { data }: RecordingPiece,
): Promise<number> {
  const { query } = store.main;
  const part = ((await listParts(store, world)).at(0)?.part ?? 0) + 1;
  const row = {
    world,
    part,
    ...release,
    pieces: 1,
    ticks: 0,
    bytes: data.length,
    has_fault: 0,
    changed_at: Date.now(),
  };
  await store.main.atomically('write', [
    statement(query.updateTable('worlds').set({ id: world }).where('id', '=', world), true),
    statement(query.insertInto('recording_parts').values(row)),
    putPiece(store, { world, part, piece: 0, data }),
  ]);
  return part;
}

/** Rejects if the part is gone, or lacks the piece before this one. */
export async function appendPiece(
  store: Store,
  world: string,
  part: number,
  piece: number,
  { ticks, hasFault, data }: RecordingPiece,
): Promise<void> {
  const grown = store.main.query
    .updateTable('recording_parts')
    .set((eb) => ({
      pieces: piece + 1,
      ticks: eb('ticks', '+', ticks),
      bytes: eb('bytes', '+', data.length),
      has_fault: Number(hasFault),
      changed_at: Date.now(),
    }))
    .where((eb) => eb.and({ world, part, pieces: piece }));
  await store.main.atomically('write', [statement(grown, true), putPiece(store, { world, part, piece, data })]);
}

/** A part's pieces, in order. */
export function readPieces(
  { main }: Store,
  world: string,
  version: string,
): Promise<Pick<Tables['recording_pieces'], 'piece' | 'data'>[]> {
  const parts = main.query
    .selectFrom('recording_parts')
    .select('part')
    .where((eb) => eb.and({ world, version }));
  return main.query
    .selectFrom('recording_pieces')
    .select(['piece', 'data'])
    .where('world', '=', world)
    .where('part', 'in', parts)
    .orderBy('part')
    .orderBy('piece')
    .execute();
}

export async function deletePart({ main }: Store, { world, part }: RecordingPart): Promise<void> {
  const tables = ['recording_parts', 'recording_pieces'] as const;
  await main.atomically(
    'write',
    tables.map((table) => statement(main.query.deleteFrom(table).where('world', '=', world).where('part', '=', part))),
  );
}
