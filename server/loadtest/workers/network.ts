// Simulates latency, jitter and stalls on a load test bot's socket.

import type { WorldSocket } from '../../../shared/replica/gateway.ts';
import type { Random } from '../../../shared/worldgen/random.ts';
import type { Network } from '../plan.ts';

const STALL_EVERY_MS = 10_000;

/**
 * Returns, for one connection, a function from when a frame is sent to when it arrives. A stall blocks both directions.
 */
export function arrivalTimes({ latency, jitter = 0, stall = 0 }: Network, random: Random): (nowMs: number) => number {
  const offsetMs = random.next() * STALL_EVERY_MS;
  return (nowMs) => {
    const dueMs = nowMs + (latency + random.next() * jitter) / 2;
    return dueMs + Math.max(0, stall - ((dueMs + offsetMs) % STALL_EVERY_MS));
  };
}

/** One direction of a connection. As in TCP, no frame overtakes another. */
export function delayLine(arrivalOf: (nowMs: number) => number): (deliver: () => void) => void {
  const frames: { dueMs: number; deliver(): void }[] = [];
  const wait = (): void => void setTimeout(release, Math.ceil(frames[0].dueMs - performance.now()));
  function release(): void {
    while (frames.length > 0 && frames[0].dueMs <= performance.now()) {
      frames[0].deliver();
      frames.shift();
    }
    if (frames.length > 0) wait();
  }
  return (deliver) => {
    if (frames.push({ dueMs: arrivalOf(performance.now()), deliver }) === 1) wait();
  };
}

/**
 * Delays a socket's frames as the network would. `onFrame` is called for each received frame, with its size including
 * the WebSocket header.
 */
export function tap(
  { connection }: WorldSocket,
  network: Network,
  random: Random,
  onFrame: (bytes: number) => void,
): void {
  const { onmessage, onclose } = connection.events;
  const isPerfect = !(network.latency || network.jitter || network.stall);
  const arrivalOf = arrivalTimes(network, random);
  const [down, up] = [delayLine(arrivalOf), delayLine(arrivalOf)];
  connection.events.onmessage = (event: MessageEvent<ArrayBuffer>) => {
    const { byteLength } = event.data;
    const deliver = (): void => {
      onmessage?.(event);
      onFrame(byteLength + (byteLength < 126 ? 2 : byteLength < 65_536 ? 4 : 10));
    };
    if (isPerfect) deliver();
    else down(deliver);
  };
  if (isPerfect) return;
  const send = connection.send.bind(connection);
  connection.events.onclose = (event: CloseEvent) => down(() => onclose?.(event));
  connection.send = (data) => {
    const copy = Uint8Array.from(data);
    up(() => connection.isOpen && send(copy));
  };
}
