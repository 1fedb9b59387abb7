import { signal } from '@preact/signals';
import type { RequestOf, ServerInfo } from '../../shared/protocol/api.ts';
import { callApi, type Endpoint } from '../../shared/protocol/api-client.ts';
import { type LinkFields, makeLink, newSecret, readLink } from '../../shared/protocol/links.ts';
import { Refused } from '../../shared/protocol/refusals.ts';
import { Session } from '../../shared/replica/session.ts';
import { hostKey, knownWorlds, playerName, rememberWorld } from './keyring.ts';

/** Where the page is on its way into a world. */
export type Screen =
  | { name: 'start' }
  | { name: 'waiting'; text: string }
  | { name: 'invited'; world: string; worldName: string; invite: string }
  /** A private link, which moves a player to this browser. */
  | { name: 'pass'; world: string; pass: string }
  | { name: 'refused'; refusal: Refused; world?: string }
  | { name: 'playing'; session: Session };

export const server: Endpoint = { url: new URL('.', location.href).href };
export const screen = signal<Screen>({ name: 'waiting', text: 'Reaching the server…' });
export const serverInfo = signal<ServerInfo | undefined>(undefined);

const RETRY_MS = 1500;
/** Counts the page's journeys, so that one which was overtaken by another stops. */
let journey = 0;

export function linkTo(fields: LinkFields): string {
  return makeLink(serverInfo.value?.publicUrl ?? server.url, fields);
}

/** Goes on trying while the refusal is one that passes, and says so meanwhile. */
async function persist(text: string, world: string | undefined, attempt: () => Promise<Screen>): Promise<void> {
  const mine = ++journey;
  if (screen.value.name === 'playing') void screen.value.session.leave();
  screen.value = { name: 'waiting', text };
  while (mine === journey) {
    try {
      const next = await attempt();
      if (mine === journey) screen.value = next;
      else if (next.name === 'playing') void next.session.leave();
      return;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      if (mine !== journey) return;
      screen.value = error.isPassing
        ? { name: 'waiting', text: `${error.message} Trying again…` }
        : { name: 'refused', refusal: error, world };
      if (!error.isPassing) return;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

async function play(request: RequestOf<'join'>): Promise<Screen> {
  const session = await Session.join(server, { ...request, build: BUILD_ID });
  const { world, invite } = session.admission;
  rememberWorld({ ...world, key: request.key, playerName: session.admission.playerName });
  // The address bar then holds the link to send to a friend.
  history.replaceState(null, '', makeLink(server.url, { world: world.id, invite }));
  return { name: 'playing', session };
}

/** Does what the page's address asks for. */
export function followAddress(): Promise<void> {
  const { host, world, invite, pass } = readLink(location.href);
  if (host !== undefined) {
    hostKey.value = host;
    history.replaceState(null, '', server.url);
  }
  return persist(world === undefined ? 'Reaching the server…' : 'Joining the world…', world, async () => {
    serverInfo.value = await callApi(server, 'info', { hostKey: hostKey.value });
    if (world === undefined) return { name: 'start' };
    if (!/^[a-z0-9]{12}$/.test(world)) throw new Refused('bad-invite');
    if (pass !== undefined) return { name: 'pass', world, pass };
    const key = knownWorlds.value.find(({ id }) => id === world)?.key;
    const found = await callApi(server, 'peek', { world, key, invite });
    if (key !== undefined && found.playerName !== null) return play({ world, key });
    return { name: 'invited', world, worldName: found.name, invite: invite ?? '' };
  });
}

export function goToStart(): Promise<void> {
  history.pushState(null, '', server.url);
  return followAddress();
}

export function createWorld(name: string, options: RequestOf<'create'>['options']): Promise<void> {
  const key = newSecret();
  let world: string | undefined;
  return persist('Making the world…', undefined, async () => {
    world ??= (
      await callApi(server, 'create', { key, hostKey: hostKey.value, name, playerName: playerName.value, options })
    ).world;
    rememberWorld({ id: world, name, key, playerName: playerName.value });
    return play({ world, key });
  });
}

export function acceptInvite(world: string, name: string, invite: string): Promise<void> {
  const key = newSecret();
  // Before joining: if the answer is lost, a reload must find the same player.
  rememberWorld({ id: world, name, key, playerName: playerName.value });
  return persist('Joining the world…', world, () => play({ world, key, invite, playerName: playerName.value }));
}

export function acceptPass(world: string, pass: string): Promise<void> {
  const key = newSecret();
  return persist('Joining the world…', world, async () => {
    try {
      return await play({ world, key, pass });
    } catch (error) {
      // The pass may be spent although the world was full or could not load. The new key is then the only way back in.
      const found = await callApi(server, 'peek', { world, key }).catch(() => undefined);
      if (found?.playerName) rememberWorld({ id: world, name: found.name, key, playerName: found.playerName });
      if (found?.playerName) history.replaceState(null, '', makeLink(server.url, { world }));
      throw error;
    }
  });
}

/** What names this browser's player in the API's calls. */
export function credentialsFor(world: string): { world: string; key: string } {
  return { world, key: knownWorlds.value.find(({ id }) => id === world)?.key ?? '' };
}
