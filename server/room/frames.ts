import { Protocol } from '@colyseus/core';
import { type Action, actionSchema } from '../../shared/protocol/actions.ts';
import type { Input } from '../../shared/protocol/input.ts';
import { decodeInput, INPUT_BYTES, type Question, Up } from '../../shared/protocol/messages.ts';

export type Frame =
  | { type: 'input'; input: Input }
  | { type: 'action'; action: Action }
  | { type: 'question'; question: Question }
  /** A join's acknowledgement, a ping or a goodbye, for Colyseus to handle. */
  | { type: 'protocol' };

const ONE_BYTE_CODES: readonly number[] = [Protocol.JOIN_ROOM, Protocol.PING, Protocol.LEAVE_ROOM];
const QUESTIONS: Record<number, Question> = { [Up.map]: 'map', [Up.record]: 'record', [Up.audit]: 'audit' };
const HEADER_BYTES = 2;

/**
 * Undefined for anything that the game's client would never send. Every frame passes here first, so Colyseus's own
 * decoders, of which one can be made to loop for ever, never see a client's bytes.
 */
export function readFrame(bytes: Buffer): Frame | undefined {
  if (bytes.length === 1) return ONE_BYTE_CODES.includes(bytes[0]) ? { type: 'protocol' } : undefined;
  if (bytes[0] !== Protocol.ROOM_DATA_BYTES) return undefined;
  if (bytes[1] === Up.input) {
    return bytes.length === HEADER_BYTES + INPUT_BYTES
      ? { type: 'input', input: decodeInput(bytes, HEADER_BYTES) }
      : undefined;
  }
  if (bytes[1] !== Up.action) {
    const question = QUESTIONS[bytes[1]];
    return question !== undefined && bytes.length === HEADER_BYTES ? { type: 'question', question } : undefined;
  }
  try {
    return { type: 'action', action: actionSchema.parse(JSON.parse(bytes.toString('utf8', HEADER_BYTES))) };
  } catch {
    return undefined;
  }
}
