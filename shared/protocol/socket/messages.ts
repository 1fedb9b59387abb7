import type { Gravestone } from '../../features/falling/state.ts';
import type { Fixture } from '../../game/fixtures.ts';
import type { CrewRecord } from '../../game/player.ts';
import type { Chunk } from '../../hex/chunk.ts';
import type { Tile } from '../../hex/tile.ts';
import type { ViewDigest } from '../../replica/audit.ts';
import { type Input, sanitizeInput } from '../input.ts';

/**
 * The types of the byte messages that a client sends. An action's body is JSON, and the types after it have no body.
 */
export const Up = {
  input: 0,
  action: 1,
  map: 2,
  record: 3,
  audit: 4,
  roundTrips: 5,
  /** Heartbeats: a page that shows the game and has nothing else to send sends this type or the next. */
  playing: 6,
  inMenu: 7,
} as const;

/** The server sends a list of events under this type, and answers a question under the question's own. */
export const EVENTS = 0;
/** The type under which the room sends its notices, which are no part of the World. */
export const NOTICES = 1;
/** The type under which the server sends a motion, as bytes. */
export const MOTION = 6;

export interface Answers {
  map: {
    /** Each chunk that holds a dug tile, and its mask. */
    chunks: Chunk[];
    masks: Uint8Array;
    graves: Omit<Gravestone, 'id'>[];
    /** The torches, or an even sample of them if there are more than a map can show. */
    torches: [tile: Tile, sinceTick: number, isBurning: boolean][];
    machines: [tile: Tile, kind: Fixture['kind']][];
    /** When each lit lantern was lit. */
    litAtTick: [hub: number, tick: number][];
  };
  record: CrewRecord;
  /** A digest of the server's World, as of the patch just before this answer. */
  audit: ViewDigest;
  roundTrips: [player: number, ms: number][];
}
export type Question = keyof Answers;
export const QUESTIONS: readonly Question[] = ['map', 'record', 'audit', 'roundTrips'];

/** Why the server closed a socket. After any other code a client comes back by itself. */
export const Close = {
  serverStopping: 4001,
  replaced: 4101,
  kicked: 4102,
  /** The deletion has begun, and may yet fail. */
  deleted: 4103,
  worldRestarting: 4104,
  banned: 4105,
  removed: 4106,
  /** The key that this connection came with is no longer its player's. */
  signedOut: 4107,
} as const;
export type Close = (typeof Close)[keyof typeof Close];

export const INPUT_BYTES = 6;

export function encodeInputs(inputs: readonly Input[]): Uint8Array {
  return Uint8Array.from(
    inputs.flatMap(({ move, facing, use, target, seenTick = 0 }) => [
      move,
      facing,
      use | (seenTick << 2),
      target,
      target >> 8,
      target >> 16,
    ]),
  );
}

export function decodeInput(bytes: Uint8Array, at: number): Input {
  const target = bytes[at + 3] | (bytes[at + 4] << 8) | (bytes[at + 5] << 16);
  const input = {
    move: bytes[at],
    facing: bytes[at + 1],
    use: bytes[at + 2] & 3,
    target,
    seenTick: bytes[at + 2] >> 2,
  };
  sanitizeInput(input);
  return input;
}
