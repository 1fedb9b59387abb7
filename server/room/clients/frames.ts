import { Protocol } from '@colyseus/core';
import { type Action, actionSchema } from '../../../shared/protocol/actions.ts';
import type { Input } from '../../../shared/protocol/input.ts';
import { MAX_INPUTS_PER_FRAME } from '../../../shared/protocol/limits.ts';
import { decodeInput, INPUT_BYTES, QUESTIONS, type Question, Up } from '../../../shared/protocol/socket/messages.ts';

export type ClientFrame =
  | { type: 'inputs'; inputs: Input[] }
  | { type: 'action'; action: Action }
  | { type: 'question'; question: Question }
  | { type: 'presence'; isInMenu: boolean }
  /** A join's acknowledgement, a ping or a goodbye, for Colyseus to handle. */
  | { type: 'protocol' };

const ONE_BYTE_CODES: readonly number[] = [Protocol.JOIN_ROOM, Protocol.PING, Protocol.LEAVE_ROOM];
const WITHOUT_A_BODY: Record<number, ClientFrame | undefined> = {
  ...Object.fromEntries(QUESTIONS.map((question) => [Up[question], { type: 'question', question }])),
  [Up.playing]: { type: 'presence', isInMenu: false },
  [Up.inMenu]: { type: 'presence', isInMenu: true },
};
const HEADER_BYTES = 2;

/**
 * Parses a frame, or gives undefined for anything that the game's client would never send. Every frame passes here
 * first, because one of Colyseus's decoders can be made to loop for ever.
 */
export function readFrame(bytes: Buffer): ClientFrame | undefined {
  if (bytes.length === 1) return ONE_BYTE_CODES.includes(bytes[0]) ? { type: 'protocol' } : undefined;
  if (bytes[0] !== Protocol.ROOM_DATA_BYTES) return undefined;
  if (bytes[1] === Up.input) {
    const count = (bytes.length - HEADER_BYTES) / INPUT_BYTES;
    if (!Number.isInteger(count) || count < 1 || count > MAX_INPUTS_PER_FRAME) return undefined;
    const inputs: Input[] = [];
    for (let at = HEADER_BYTES; at < bytes.length; at += INPUT_BYTES) inputs.push(decodeInput(bytes, at));
    return { type: 'inputs', inputs };
  }
  if (bytes[1] !== Up.action) return bytes.length === HEADER_BYTES ? WITHOUT_A_BODY[bytes[1]] : undefined;
  try {
    return { type: 'action', action: actionSchema.parse(JSON.parse(bytes.toString('utf8', HEADER_BYTES))) };
  } catch {
    return undefined;
  }
}
