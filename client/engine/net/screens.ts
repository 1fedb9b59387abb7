// Which screen the page shows on its way into a world, and the retries that lead to the next.

import { signal } from '@preact/signals';
import type { Replies, Standing } from '../../../shared/protocol/api.ts';
import { callApi } from '../../../shared/protocol/api-client.ts';
import { makeLink } from '../../../shared/protocol/links.ts';
import { NoSocket, Refused } from '../../../shared/protocol/refusals.ts';
import type { Session } from '../../../shared/replica/session.ts';
import type { Credentials } from './keyring.ts';
import { server } from './server.ts';
import type { CheckedKey } from './standings.ts';

/** The world to which an invite leads. */
export interface Invitation {
  world: string;
  worldName: string;
  invite: string;
}

/** Where the page is on its way into a world. */
export type Screen =
  | { name: 'start'; players: CheckedKey[]; warning?: string }
  | { name: 'waiting'; text: string }
  | { name: 'invited'; invitation: Invitation }
  /** "I have played here before". */
  | { name: 'returning'; invitation: Invitation; members: Replies['names']['members'] }
  | { name: 'asked'; standing: Standing }
  /** A personal link, or with `isPass` a private one, that the player has yet to accept. */
  | { name: 'link'; worldName: string; playerName: string; isPass: boolean; accept(): Promise<void> }
  /** `me` is the key that was being tried. */
  | { name: 'refused'; refusal: Refused; isRetrying: boolean; me?: Credentials }
  | { name: 'playing'; session: Session; me: Credentials };

export type ScreenOf<Name extends Screen['name']> = Extract<Screen, { name: Name }>;

export const screen = signal<Screen>({ name: 'waiting', text: 'Reaching the server…' });

const RETRY_MS = 1500;
/** The whole of a big crew may be waiting behind one address, which has a limit on joins. */
const FULL_RETRY_MS = 4000;

/** After this many seats in a row whose socket did not open, WebSockets are taken to be blocked. */
const SOCKET_TRIES = 3;

/** The repeated attempts to reach the next screen, which end when a later navigation begins. */
export interface Navigation {
  me?: Credentials;
}

let current: Navigation | undefined;

/** Goes on trying while the refusal is temporary, and says so meanwhile. */
export async function navigate(text: string, attempt: (navigation: Navigation) => Promise<Screen>): Promise<void> {
  const navigation: Navigation = {};
  current = navigation;
  if (screen.value.name === 'playing') void screen.value.session.leave();
  screen.value = { name: 'waiting', text };
  let socketsFailed = 0;
  while (navigation === current) {
    try {
      const next = await attempt(navigation);
      if (navigation === current) arriveAt(next);
      else if (next.name === 'playing') void next.session.leave();
      return;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (navigation !== current) return;
      socketsFailed = error instanceof NoSocket ? socketsFailed + 1 : 0;
      if (socketsFailed === SOCKET_TRIES) return giveUpOnSockets(navigation);
      const isFull = error.code === 'world-full';
      const isRetrying = error.isPassing || isFull;
      screen.value = { name: 'refused', refusal: error, isRetrying, me: navigation.me };
      if (!isRetrying) return;
      await new Promise((resolve) => setTimeout(resolve, isFull ? FULL_RETRY_MS : RETRY_MS));
    }
  }
}

/** The server is told too, since a proxy that refuses a socket leaves no trace in the host's log. */
function giveUpOnSockets({ me }: Navigation): void {
  screen.value = { name: 'refused', refusal: new Refused('no-websocket'), isRetrying: false, me };
  if (me !== undefined) callApi(server, 'no-websocket', me).catch(() => {});
}

/**
 * The page's address during play. It lets no other browser in, so a shared screen gives nothing away. A reload comes
 * back as the same player.
 */
export function addressOf(world: string, player?: number, cookie?: string): string {
  return makeLink(server.url, {
    world,
    ...(player !== undefined && { player: String(player) }),
    ...(cookie && { cookie }),
  });
}

function arriveAt(next: Screen): void {
  if (next.name === 'playing' && !next.session.isWatching) {
    const { player, cookieKey } = next.session.admission;
    history.replaceState(null, '', addressOf(next.me.world, player, cookieKey));
  }
  screen.value = next;
}
