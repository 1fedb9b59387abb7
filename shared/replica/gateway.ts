import { Client, type Room } from '@colyseus/sdk';
import { type Clock, REAL_CLOCK } from '../clock.ts';
import type { Content } from '../content/schema.ts';
import type { JoinReply, RequestOf } from '../protocol/api.ts';
import { callApi, type Endpoint, fetchContent } from '../protocol/api-client.ts';
import { WorldState } from '../protocol/socket/state.ts';

export type WorldSocket = Room<unknown, WorldState>;

/** How many connections a browser keeps open to one server. */
const KEPT_CONNECTIONS = 6;
const PROBE_TIMEOUT_MS = 1200;

/** A session's way to its server: the network or, for tests and the simulator, memory. */
export interface Gateway {
  readonly clock: Clock;
  /** A random number from 0 to 1, which spreads out the retries of clients that dropped together. */
  chance(): number;
  /** Rejects with `Refused`. */
  join(request: RequestOf<'join'>): Promise<JoinReply>;
  fetchContent(contentHash: string): Promise<Content>;
  openSocket(seat: JoinReply['seat']): Promise<WorldSocket>;
  /** Call when the socket has died silently, since the HTTP connections that are kept alive may be dead too. */
  clearDeadConnections(): Promise<unknown>;
}

export function networkGateway(server: Endpoint): Gateway {
  return {
    clock: REAL_CLOCK,
    chance: Math.random,
    join: (request) => callApi(server, 'join', request),
    fetchContent: (contentHash) => fetchContent(server, contentHash),
    // A request reuses a kept-alive connection if there is one, and closes it when the request is aborted.
    clearDeadConnections: () =>
      Promise.allSettled(
        Array.from({ length: KEPT_CONNECTIONS }, async () => {
          const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
          await (await fetch(`${server.url.replace(/\/$/, '')}/healthz`, { signal, cache: 'no-store' })).arrayBuffer();
        }),
      ),
    async openSocket(seat) {
      const { protocol, hostname, port, pathname } = new URL(server.url);
      const secure = protocol === 'https:';
      const place = { hostname, port: Number(port || (secure ? 443 : 80)), pathname: pathname.replace(/\/$/, '') };
      return (await new Client({ secure, ...place }).consumeSeatReservation(seat, WorldState)) as WorldSocket;
    },
  };
}
