import { once } from 'node:events';
import { WebSocket } from 'ws';
import { idleInput } from '../../shared/protocol/input.ts';
import { newSecret } from '../../shared/protocol/links.ts';
import { encodeInputs } from '../../shared/protocol/socket/messages.ts';
import { onCleanup } from './server.ts';

export const inputFrame = (input) => Buffer.of(17, 0, ...encodeInputs([{ ...idleInput(), ...input }]));
export const actionFrame = (action) => Buffer.concat([Buffer.of(17, 1), Buffer.from(JSON.stringify(action))]);
export const INPUT_FRAME = inputFrame({});

export function seatUrl(server, { processId, roomId, sessionId }) {
  return `${server.url.replace('http', 'ws')}${processId}/${roomId}?sessionId=${sessionId}`;
}

/** A member with a bare socket, to send what the game's own client never would. `frames` holds all that it receives. */
export async function rawClient(server, world, { key = newSecret(), finishesHandshake = true } = {}) {
  const admission = await server.api('join', { world: world.id, invite: world.invite, key, playerName: 'Raw' });
  const socket = new WebSocket(seatUrl(server, admission.seat)).on('error', () => {});
  const frames = [];
  const closed = new Promise((resolve) => socket.on('close', resolve));
  socket.on('message', (frame) => frames.push(frame));
  onCleanup(() => socket.terminate());
  await once(socket, 'message');
  if (finishesHandshake) socket.send(Buffer.of(10));
  return { socket, frames, closed, key, admission, player: admission.player };
}
