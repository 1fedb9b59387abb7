// Decides which connections and WebSocket upgrades the server accepts.

import type { IncomingMessage, Server } from 'node:http';
import type { Socket } from 'node:net';
import { matchMaker } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { ipKeyGenerator } from 'express-rate-limit';
import proxyAddress from 'proxy-addr';
import { MAX_FRAME_BYTES, PER_ADDRESS, REQUEST_TIMEOUT_MS, type ServerConfig } from '../config.ts';
import type { Ticket } from '../room/clients/seats.ts';
import { WorldRoom } from '../room/world-room.ts';
import { isSameSecret } from '../store/members/keys.ts';
import type { ApiContext } from './context.ts';

const SEAT_URL = /\/[\w-]+\/([\w-]{36})\?sessionId=([\w-]{36})(&skipHandshake=1)?$/;

/** How many sockets each address has open. An IPv6 network counts as one address. */
class SocketCounts {
  private readonly counts = new Map<string, number>();
  private readonly counted = new WeakMap<Socket, string>();

  constructor(private readonly limit: number) {}

  add(socket: Socket, address: string): boolean {
    const key = ipKeyGenerator(address);
    const count = this.counts.get(key) ?? 0;
    if (count >= this.limit) return false;
    this.counts.set(key, count + 1);
    this.counted.set(socket, key);
    socket.once('close', () => this.remove(socket));
    return true;
  }

  remove(socket: Socket): void {
    const key = this.counted.get(socket);
    if (key === undefined) return;
    this.counted.delete(socket);
    const count = (this.counts.get(key) ?? 1) - 1;
    if (count === 0) this.counts.delete(key);
    else this.counts.set(key, count);
  }
}

/** The reserved seat that a socket's address names. */
export function ticketAt(url: string, { basePath }: Pick<ServerConfig, 'basePath'>): Ticket | undefined {
  const [, roomId, sessionId] = (url.startsWith(basePath) && url.match(SEAT_URL)) || [];
  const room = roomId === undefined ? undefined : matchMaker.getLocalRoomById(roomId);
  return room instanceof WorldRoom ? room.live.connections.seats.ticketOf(sessionId) : undefined;
}

/** Bounds the connections of each address, and lets a WebSocket through to Colyseus only if it has a reserved seat. */
export function openGate(
  server: Server,
  { config, metrics }: Pick<ApiContext, 'metrics'> & { config: Pick<ServerConfig, 'basePath' | 'adminToken'> },
  isTrustedProxy: (address: string, hop: number) => boolean,
): WebSocketTransport {
  const connections = new SocketCounts(PER_ADDRESS.connections);
  const gameSockets = new SocketCounts(PER_ADDRESS.gameSockets);
  const refuse = (socket: Socket, reason: string): false => {
    metrics.refusals.inc({ reason, address: socket.remoteAddress });
    socket.destroy();
    return false;
  };

  server.setTimeout(6 * REQUEST_TIMEOUT_MS);
  server.on('connection', (socket: Socket) => {
    const address = socket.remoteAddress ?? '';
    if (address === '' || (!isTrustedProxy(address, 0) && !connections.add(socket, address)))
      refuse(socket, 'too-many-connections');
  });
  server.on('request', ({ headers, socket }: IncomingMessage) => {
    if (config.adminToken !== undefined && isSameSecret(headers.authorization, `Bearer ${config.adminToken}`))
      connections.remove(socket);
  });

  const filter = (request: IncomingMessage): boolean => {
    const { socket, url = '' } = request;
    const ticket = ticketAt(url, config);
    if (ticket === undefined) return refuse(socket, 'no-seat');
    connections.remove(socket);
    if (!ticket.isExempt && !gameSockets.add(socket, proxyAddress(request, isTrustedProxy)))
      return refuse(socket, 'too-many-connections');
    metrics.countBytesOf(socket);
    return true;
  };
  // Rooms ping their own sockets.
  const transport = new WebSocketTransport({ noServer: true, maxPayload: MAX_FRAME_BYTES, pingInterval: 0 });
  return transport.attachToServer(server, { filter });
}
