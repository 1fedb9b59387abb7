import { Client, type Room } from '@colyseus/sdk';
import { type Clock, REAL_CLOCK } from '../clock.ts';
import type { Content } from '../content/schema.ts';
import type { JoinReply, RequestOf } from '../protocol/api.ts';
import { callApi, type Endpoint, fetchContent } from '../protocol/api-client.ts';
import { WorldState } from '../protocol/state.ts';

export type WorldSocket = Room<unknown, WorldState>;

/** A session's way to its server: the network or, for tests and the simulator, memory. */
export interface Gateway {
  readonly clock: Clock;
  /** From 0 to 1. It spreads out the retries of clients that dropped together. */
  chance(): number;
  /** Rejects with `Refused`. */
  join(request: RequestOf<'join'>): Promise<JoinReply>;
  fetchContent(contentHash: string): Promise<Content>;
  openSocket(seat: JoinReply['seat']): Promise<WorldSocket>;
}

export function networkGateway(server: Endpoint): Gateway {
  return {
    clock: REAL_CLOCK,
    chance: Math.random,
    join: (request) => callApi(server, 'join', request),
    fetchContent: (contentHash) => fetchContent(server, contentHash),
    async openSocket(seat) {
      const { protocol, hostname, port, pathname } = new URL(server.url);
      const secure = protocol === 'https:';
      const place = { hostname, port: Number(port || (secure ? 443 : 80)), pathname: pathname.replace(/\/$/, '') };
      return (await new Client({ secure, ...place }).consumeSeatReservation(seat, WorldState)) as WorldSocket;
    },
  };
}
