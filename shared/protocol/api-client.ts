import type { Content } from '../content/schema.ts';
import type { Replies, RequestOf, Route } from './api.ts';
import { type RefusalCode, Refused } from './refusals.ts';

const TIMEOUT_MS = 60_000;
/** Joining is safe to try again, and the next try may reach a process that answers. */
const JOIN_TIMEOUT_MS = 10_000;

export interface Endpoint {
  /** The address of the game's page, with its sub-path. */
  url: string;
  /** Opens the admin routes, and lifts the limits for each address. */
  adminToken?: string;
}

/** Calls one route of the API. It rejects only with `Refused`. */
export function callApi<R extends Route>(server: Endpoint, route: R, request: RequestOf<R>): Promise<Replies[R]> {
  const readFile = async (response: Response): Promise<never> => new Uint8Array(await response.arrayBuffer()) as never;
  return fetchReply(
    server,
    route,
    { method: 'POST', body: JSON.stringify(request) },
    route === 'owner/recording' ? readFile : undefined,
  );
}

export function fetchContent(server: Endpoint, contentHash: string): Promise<Content> {
  return fetchReply(server, `content/${contentHash}`, {});
}

/** Fetches a reply and parses it as JSON, unless `read` reads it another way. */
export async function fetchReply<Reply>(
  { url, adminToken }: Endpoint,
  path: string,
  init: RequestInit,
  read = (response: Response): Promise<Reply> => response.json(),
): Promise<Reply> {
  const headers = { 'content-type': 'application/json', ...(adminToken && { authorization: `Bearer ${adminToken}` }) };
  let refusal: { code?: RefusalCode; message?: string } | null;
  try {
    const address = `${url.replace(/\/$/, '')}/api/${path}`;
    const response = await fetch(address, {
      ...init,
      headers,
      signal: AbortSignal.timeout(path === 'join' ? JOIN_TIMEOUT_MS : TIMEOUT_MS),
    });
    if (response.ok) return await read(response);
    refusal = await response.json();
  } catch {
    // No answer, or a proxy's error page.
    refusal = null;
  }
  throw refusal?.code ? new Refused(refusal.code, refusal.message) : new Refused('unreachable');
}
