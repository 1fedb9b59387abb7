import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@colyseus/sdk';
import { WebSocket } from 'ws';

/** Each gives the function that sends one input. */
const CLIENTS = {
  async floor(port, onBytes) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}`).on('message', (data) => onBytes(data.length));
    await once(socket, 'open');
    return () => socket.send(Buffer.alloc(8));
  },
  async plain(port, onBytes) {
    const room = await new Client(`http://127.0.0.1:${port}`).joinOrCreate('plain');
    room.reconnection.enabled = false;
    room.connection.transport.ws.addEventListener('message', ({ data }) => onBytes(data.byteLength));
    let angle = Math.random() * 6;
    return () => {
      angle += 0.03;
      room.send('move', { x: Math.cos(angle), y: Math.sin(angle) });
    };
  },
};

/** As the load test does it: each client keeps its own fixed schedule, and frames count with their headers. */
export async function runBaseline(name, players, seconds, warmUpSeconds) {
  const child = fork(new URL('./baseline-server.ts', import.meta.url), [name]);
  const [port] = await once(child, 'message');
  const cpuMicros = async () => {
    child.send('cpu');
    const [{ user, system }] = await once(child, 'message');
    return user + system;
  };
  let bytes = 0;
  let isOver = false;
  for (let player = 0; player < players; player++) {
    const send = await CLIENTS[name](port, (length) => {
      bytes += length + (length < 126 ? 2 : 4);
    });
    let dueMs = performance.now() + Math.random() * 50;
    const beat = () => {
      if (isOver) return;
      send();
      dueMs += 50;
      setTimeout(beat, Math.max(0, Math.ceil(dueMs - performance.now())));
    };
    beat();
  }
  await sleep(warmUpSeconds * 1000);
  const [cpuBefore, bytesBefore, startMs] = [await cpuMicros(), bytes, performance.now()];
  await sleep(seconds * 1000);
  const playerSeconds = (players * (performance.now() - startMs)) / 1000;
  const result = {
    serverCpuMicrosPerPlayerSecond: ((await cpuMicros()) - cpuBefore) / playerSeconds,
    downBytesPerPlayerSecond: (bytes - bytesBefore) / playerSeconds,
  };
  isOver = true;
  child.disconnect();
  await once(child, 'exit');
  return result;
}
