// The way into a world: reads the page's address, and goes from screen to screen until the player has joined.

import { id } from '../../../shared/content/fields.ts';
import type { RequestOf, Standing } from '../../../shared/protocol/api.ts';
import { KEY_ENDINGS } from '../../../shared/protocol/api.ts';
import { callApi } from '../../../shared/protocol/api-client.ts';
import { type LinkFields, makeLink, newSecret, readLink, SECRET, WORLD_ID } from '../../../shared/protocol/links.ts';
import { Refused } from '../../../shared/protocol/refusals.ts';
import { Session } from '../../../shared/replica/session.ts';
import {
  type Creation,
  type Credentials,
  credentialsOf,
  dropKey,
  findKey,
  hostKey,
  moveToFront,
  noteKey,
  pendingKey,
  playerName,
  sharedRun,
  unfinishedCreation,
} from './keyring.ts';
import { addressOf, type Invitation, type Navigation, navigate, type Screen, screen } from './screens.ts';
import { server, serverInfo } from './server.ts';
import { type CheckedKey, checkKeys, playersAmong } from './standings.ts';

const JOINING = 'Joining the world…';
const NO_WAY_IN =
  'This address holds no invite, and this browser has no player in that world. Ask the crew for the link on their Crew screen.';
const DEAD_LINK = 'This personal link does not work. It was replaced or cut short, or its player or its world is gone.';
const NO_ANSWER_TO_CREATION = 'The server cannot be reached. If this goes on, reload the page or open a host link.';
const BAD_RUN_LINK = 'That link to a run is wrong or cut short.';
const BAD_HOST_LINK = 'That host link is wrong, revoked or cut short, so it was not kept.';

async function play(navigation: Navigation, me: Credentials, way: Partial<RequestOf<'join'>> = {}): Promise<Screen> {
  navigation.me = me;
  const session = await Session.join(server, { ...me, ...way, build: BUILD_ID });
  const { world, player, playerName } = session.admission;
  noteKey(me, { name: world.name, player, playerName, isPending: false });
  moveToFront(me);
  return { name: 'playing', session, me };
}

async function watch(key: string): Promise<Screen> {
  const me = { world: '', key };
  const session = await Session.join(server, me);
  session.playbackSpeed = 1;
  return { name: 'playing', session, me };
}

/** Loads the server's info, and stores an offered host key only if the server accepts it. False if it does not. */
async function greetServer(offeredHostKey: string | undefined): Promise<boolean> {
  serverInfo.value = await callApi(server, 'info', { hostKey: offeredHostKey?.slice(0, 256) ?? hostKey.reread() });
  if (offeredHostKey === undefined) return true;
  const { isHostKey } = serverInfo.value;
  if (isHostKey) hostKey.value = offeredHostKey;
  else await greetServer(undefined);
  history.replaceState(null, '', server.url);
  return isHostKey;
}

async function finishCreation(navigation: Navigation, creation: Creation): Promise<Screen> {
  const made = await callApi(server, 'create', { ...creation, hostKey: hostKey.value }).catch((error: Refused) => {
    // Creating with no host link goes through a second port, which a tunnel lacks and a restart changes.
    if (error.code === 'unreachable' && !serverInfo.value?.isHostKey)
      throw new Refused('unreachable', NO_ANSWER_TO_CREATION);
    if (error.isPassing && error.code !== 'too-fast') throw error;
    return error;
  });
  if (made instanceof Refused) {
    unfinishedCreation.value = null;
    return { name: 'refused', refusal: made, isRetrying: false };
  }
  const me = { world: made.world, key: creation.key };
  sharedRun.value = null;
  noteKey(me, { name: creation.name, playerName: creation.playerName });
  unfinishedCreation.value = null;
  history.replaceState(null, '', addressOf(me.world));
  return play(navigation, me);
}

async function openPersonalLink(navigation: Navigation, me: Credentials, keys: CheckedKey[]): Promise<Screen> {
  if (keys.some(({ key, standing }) => key === me.key && standing !== undefined)) return play(navigation, me);
  if (!SECRET.test(me.key)) throw new Refused('bad-key', DEAD_LINK);
  const { name, playerName } = await callApi(server, 'peek', me).catch((error: Refused) => {
    throw error.code === 'bad-key' ? new Refused('bad-key', DEAD_LINK) : error;
  });
  const accept = (): Promise<void> => {
    noteKey(me, { name, playerName: playerName ?? '', isLinkShown: true });
    return navigate(JOINING, (next) => play(next, me));
  };
  return { name: 'link', worldName: name, playerName: playerName ?? '', isPass: false, accept };
}

async function openPass(navigation: Navigation, world: string, pass: string, keys: CheckedKey[]): Promise<Screen> {
  const redeemed = keys.find(({ purpose, standing }) => purpose === pass && standing !== undefined);
  if (redeemed !== undefined) return play(navigation, credentialsOf(redeemed));
  const { name, playerName } = await callApi(server, 'peek', { world, pass });
  const accept = (): Promise<void> => {
    const me = pendingKey(world, pass);
    return navigate(JOINING, (next) => play(next, me, { pass }));
  };
  return { name: 'link', worldName: name, playerName: playerName ?? '', isPass: true, accept };
}

/** The screen for a player whom the world knows. A banned player learns of the ban when the join is refused. */
function resume(navigation: Navigation, standing: Standing): Promise<Screen> | Screen {
  const { world, key } = standing;
  return standing.state === 'waiting' ? { name: 'asked', standing } : play(navigation, { world, key });
}

async function openWorld(
  navigation: Navigation,
  world: string,
  { key, pass, invite, player, cookie }: LinkFields,
): Promise<Screen> {
  if (!WORLD_ID.test(world)) throw new Refused('bad-invite');
  const keys = await checkKeys(world, cookie?.slice(0, 256));
  if (key !== undefined) return openPersonalLink(navigation, { world, key }, keys);
  if (pass !== undefined) return openPass(navigation, world, pass, keys);
  const players = playersAmong(keys);
  const known = players.find((each) => String(each.player) === player) ?? players.at(0);
  if (known?.standing !== undefined) return resume(navigation, known.standing);
  navigation.me = known && credentialsOf(known);
  if (invite === undefined)
    throw new Refused('bad-key', known === undefined ? NO_WAY_IN : known.ending && KEY_ENDINGS[known.ending]);
  const { name } = await callApi(server, 'peek', { world, invite });
  return { name: 'invited', invitation: { world, worldName: name, invite } };
}

/** Remembers the seed and curse from a link that shares a run. False if the link is not valid. */
function keepSharedRun({ seed, curse }: LinkFields): boolean {
  if (seed === undefined) return true;
  const isGood = /^\d+$/.test(seed) && Number(seed) < 2 ** 32 && (curse === undefined || id.safeParse(curse).success);
  sharedRun.value = isGood ? { seed: Number(seed), curse } : null;
  history.replaceState(null, '', server.url);
  return isGood;
}

/** Does what the page's address asks for. */
export function followAddress(): Promise<void> {
  const link = readLink(location.hash);
  const { replay } = link;
  if (replay !== undefined) return navigate('Opening the recording…', () => watch(replay));
  return navigate(link.world === undefined ? 'Reaching the server…' : JOINING, async (navigation) => {
    const isWelcome = await greetServer(link.host);
    if (link.world !== undefined) return openWorld(navigation, link.world, link);
    const runWarning = keepSharedRun(link) ? undefined : BAD_RUN_LINK;
    const creation = unfinishedCreation.reread();
    if (creation !== null) return finishCreation(navigation, creation);
    return { name: 'start', players: playersAmong(await checkKeys()), warning: isWelcome ? runWarning : BAD_HOST_LINK };
  });
}

/** Follows a link's fields on this server, whichever address the link was made for. */
export function followLink(fields: LinkFields): Promise<void> {
  history.pushState(null, '', makeLink(server.url, fields));
  return followAddress();
}

export function goToStart(): Promise<void> {
  history.pushState(null, '', server.url);
  return followAddress();
}

export function createWorld(name: string, options: Creation['options']): Promise<void> {
  const creation = unfinishedCreation.reread() ?? {
    key: newSecret(),
    name,
    playerName: playerName.value,
    options,
    ...sharedRun.value,
  };
  unfinishedCreation.value = creation;
  return navigate('Making the world…', (navigation) =>
    navigation.me ? play(navigation, navigation.me) : finishCreation(navigation, creation),
  );
}

export function acceptInvite({ world, invite }: Invitation): Promise<void> {
  const name = playerName.value;
  return navigate(JOINING, async (navigation) => {
    // Take the pending key before the check: if another tab's join is under way, this is its key, and otherwise the
    // check finds its player.
    const me = pendingKey(world, 'invite');
    const [known] = playersAmong(await checkKeys(world));
    if (known?.standing === undefined) return play(navigation, me, { invite, playerName: name });
    if (findKey(me)?.isPending) dropKey(me);
    return resume(navigation, known.standing);
  });
}

export function showNames(invitation: Invitation): Promise<void> {
  const { world, invite } = invitation;
  return navigate('Finding the crew…', async () => ({
    name: 'returning',
    invitation,
    members: (await callApi(server, 'names', { world, invite })).members,
  }));
}

export function askToReturn({ world, invite }: Invitation, player: number): Promise<void> {
  const me = pendingKey(world, `return ${player}`);
  return navigate('Asking…', async (navigation) => {
    await callApi(server, 'ask-to-return', { ...me, invite, player });
    return openWorld(navigation, world, { invite, player: String(player) });
  });
}

/** Moves on from the `asked` screen if the request has had its answer. */
export async function lookForAnswer({ world, key }: Credentials): Promise<void> {
  const asking = screen.value;
  const standing = (await checkKeys(world)).find((known) => known.key === key)?.standing;
  if (standing?.state === 'waiting' || screen.value !== asking) return;
  await navigate(JOINING, (navigation) => {
    if (standing !== undefined) return play(navigation, { world, key });
    throw new Refused('bad-key', 'You were not let back in. Ask the crew why, and for their newest invite link.');
  });
}

/** The player leaves with the old key and joins with the new, which signs every other device out. */
export function replaceLink(me: Credentials): Promise<void> {
  const next = pendingKey(me.world, `replace ${findKey(me)?.player}`);
  return navigate('Replacing your link…', async (navigation) => {
    await callApi(server, 'replace-key', { ...me, newKey: next.key });
    return play(navigation, next);
  });
}

/** Who is playing in this tab, which need not be who last played in this browser. */
export function ownCredentials(): Credentials {
  return screen.value.name === 'playing' ? screen.value.me : { world: '', key: '' };
}

/** A browser can keep a page that was left, socket and all, for its Back button. Its player must not stay in the world. */
export function followPageLife(): void {
  addEventListener('hashchange', followAddress);
  addEventListener('pagehide', () => screen.value.name === 'playing' && screen.value.session.leave());
  addEventListener('pageshow', ({ persisted }) => persisted && followAddress());
}
