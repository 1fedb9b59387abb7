import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { ServerConfig } from '../config.ts';
import { messageOf, PlainError } from '../plain-error.ts';

export const portOf = (server: Server): number => (server.address() as AddressInfo).port;

export async function listen(server: Server, { port, host }: Pick<ServerConfig, 'port' | 'host'>): Promise<Server> {
  try {
    await once(server.listen(port, host), 'listening');
    return server;
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    throw new PlainError(
      isTaken
        ? `port ${port} is already in use; choose another with --port`
        : `cannot listen on ${host}:${port}: ${messageOf(error)}`,
    );
  }
}
