// The operator page's link to the server: it polls the status, and sends the operator's requests.

import { signal } from '@preact/signals';
import { fetchReply } from '../../../shared/protocol/api-client.ts';
import { readLink } from '../../../shared/protocol/links.ts';
import type {
  OperatorReplies,
  OperatorRequest,
  OperatorRoute,
  ServerStatus,
} from '../../../shared/protocol/operator.ts';
import { Refused } from '../../../shared/protocol/refusals.ts';
import { server } from '../../engine/net/server.ts';
import { remembered } from '../../engine/remembered.ts';

const REFRESH_MS = 2000;

const storedKey = remembered('operatorKey', '', (value) => typeof value === 'string');
/**
 * The operator key from a link. It is stored only once the server accepts it, so that a bad link never replaces a good
 * one.
 */
let offeredKey: string | undefined;
let asked = 0;
let timer: ReturnType<typeof setTimeout> | undefined;

export const status = signal<ServerStatus | undefined>(undefined);
/** Why there is no status, or why it may be out of date. */
export const trouble = signal<Refused | undefined>(undefined);

export function call<R extends OperatorRoute>(route: R, request: OperatorRequest<R>): Promise<OperatorReplies[R]> {
  const init = { method: 'POST', body: JSON.stringify({ ...request, operatorKey: offeredKey ?? storedKey.value }) };
  return fetchReply(server, `operator/${route}`, init, (reply) =>
    route === 'export' || route === 'recording' ? reply.blob() : reply.json(),
  );
}

/** Resolves once the status shows what the call did. */
export function act<R extends OperatorRoute>(route: R, request: OperatorRequest<R>): Promise<OperatorReplies[R]> {
  return call(route, request).finally(refresh);
}

async function refresh(): Promise<void> {
  const mine = ++asked;
  clearTimeout(timer);
  const answer = await call('status', {}).catch((error: Refused) => error);
  if (mine !== asked) return;
  const isShutOut = answer instanceof Refused && answer.code === 'bad-operator-key';
  trouble.value = answer instanceof Refused ? answer : undefined;
  if (!(answer instanceof Refused)) {
    status.value = answer;
    storedKey.value = offeredKey ?? storedKey.value;
    offeredKey = undefined;
  }
  if (isShutOut) status.value = undefined;
  else timer = setTimeout(() => document.hidden || refresh(), REFRESH_MS);
}

export function signOut(): Promise<void> {
  storedKey.value = '';
  return refresh();
}

/**
 * Takes the key out of the address bar, where a shared screen would show it, and polls the status while the page is
 * visible.
 */
export function watchServer(): void {
  const follow = (): void => {
    offeredKey = readLink(location.hash).operator?.slice(0, 256);
    history.replaceState(null, '', location.pathname);
    void refresh();
  };
  addEventListener('hashchange', follow);
  document.addEventListener('visibilitychange', () => document.hidden || refresh());
  follow();
}
