// Hashes what a player sees, so that a client can check its replica against the server's World.

import { enemyCodec, Stance } from '../features/enemies/state.ts';
import type { Fixture } from '../game/fixtures.ts';
import { crewmateCodec } from '../game/player.ts';
import { forEachTransient } from '../game/transients.ts';
import type { GameView } from '../game/view.ts';
import type { Chunk } from '../hex/chunk.ts';
import type { Tile } from '../hex/tile.ts';
import { WIRE } from '../protocol/socket/state.ts';
import { hash } from '../worldgen/random.ts';

/** A hash of each part of what a player sees, by which a client checks itself against the server's World. */
export type ViewDigest = Record<keyof typeof PARTS | 'tiles', number>;

/** What a client is sent: `GameView` without what it makes for itself. */
export interface SentView extends Omit<GameView, 'catalog' | 'terrain' | 'tick' | 'fixtures'> {
  readonly fixtures: ReadonlyMap<Tile, Fixture>;
}

/** Hashes a value, ignoring the order of a map's or an object's entries. */
function digest(value: unknown): number {
  if (typeof value === 'number') return hash(value, 1, (value % 1) * 2 ** 30);
  if (typeof value === 'boolean') return Number(value);
  let sum = 0;
  if (typeof value !== 'object' || value === null) {
    const text = String(value);
    for (let at = 0; at < text.length; at++) sum = Math.imul(sum, 31) + text.charCodeAt(at);
  } else {
    for (const [key, entry] of value instanceof Map ? value : Object.entries(value))
      sum += hash(digest(key), 2, digest(entry));
  }
  return sum | 0;
}

/** Hashes only the fields that a codec declares, which leaves out those that the server keeps to itself. */
function digestFields<T extends object>(thing: T, keys: readonly (keyof T)[]): number {
  let sum = 0;
  for (const key of keys) sum = hash(sum, 3, digest(thing[key]));
  return sum;
}

function digestEach<T>(things: ReadonlyMap<number, T>, digestOne: (thing: T) => number): number {
  let sum = 0;
  for (const [id, thing] of things) sum = (sum + hash(id, 4, digestOne(thing))) | 0;
  return sum;
}

const CREWMATE_KEYS = crewmateCodec.keyof().options;
/**
 * The enemy fields to compare. Timing is left out, since a client times a course from when it first sees it, and is
 * sent an aim only for a windup.
 */
const COURSE_KEYS = enemyCodec.omit({ kind: true, since: true, until: true, attack: true, aim: true }).keyof().options;

const PARTS: { [Part in keyof SentView]: (part: SentView[Part]) => number } = {
  me: (me) => digestFields(me, WIRE.own.keys),
  crew: (crew) => digestEach(crew, (mate) => digestFields(mate, CREWMATE_KEYS)),
  enemies: (enemies) =>
    digestEach(enemies, (enemy) => {
      const signal = enemy.stance === Stance.windup ? digestFields(enemy, ['attack', 'aim', 'since']) : 0;
      return hash(digest(enemy.kind.id), signal, digestFields(enemy, COURSE_KEYS));
    }),
  ...forEachTransient(
    (name) => (things: ReadonlyMap<number, object>) =>
      digestEach(things, (thing) => digestFields(thing, WIRE[name].keys)),
  ),
  fixtures: (fixtures) => digestEach(fixtures, digest),
  graves: (graves) => digestEach(graves, (grave) => digestFields(grave, WIRE.gravestone.keys)),
  lanterns: (lanterns) => digest(Array.from(lanterns).join()),
  stands: (stands) => digestEach(stands, (stand) => digestFields(stand, WIRE.stand.keys)),
  stash: digest,
  status: (status) => digestFields(status, WIRE.status.keys),
};

/** Hashes a chunk's mask of dug tiles, and its cracked or set tiles as `packMark` gives them. */
export function digestChunk(chunk: Chunk, dug: Uint32Array, marks: ReadonlyMap<Tile, number>): number {
  return dug.reduce((sum, word) => hash(sum, 0, word), chunk) ^ digestEach(marks, Number);
}

export function digestView(view: SentView, chunkDigests: readonly number[]): ViewDigest {
  const parts = Object.entries(PARTS).map(([part, digestPart]) => [
    part,
    digestPart(view[part as keyof SentView] as never),
  ]);
  return { ...Object.fromEntries(parts), tiles: chunkDigests.reduce((sum, chunk) => sum ^ chunk, 0) };
}
