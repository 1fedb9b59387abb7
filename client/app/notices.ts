import { useEffect } from 'preact/hooks';
import type { WorldOptions } from '../../shared/game/status.ts';
import type { Action } from '../../shared/protocol/actions.ts';
import type { Role } from '../../shared/protocol/roles.ts';
import type { Rewind } from '../../shared/protocol/socket/notices.ts';
import type { SessionNotice } from '../../shared/replica/session.ts';
import { remembered } from '../engine/remembered.ts';
import type { Shell } from './shell.ts';

const REWOUND: Record<Rewind['by'], string> = {
  reset: 'The owner reset the world',
  rollback: 'The owner rolled the world back to a backup',
};
const ROLES: Record<Role, string> = { owner: 'the owner', moderator: 'a moderator', guest: 'a guest' };
const ACTION_NAMES: Partial<Record<Action['type'], string>> = {
  chat: 'your message',
  craft: 'crafting',
  store: 'storing',
  storeAll: 'storing',
  take: 'taking from the stash',
  place: 'building',
};

/**
 * By world, the last reset or rollback that this browser has seen, so that the player is told of one that they missed.
 */
const rewindsSeen = remembered<Record<string, number>>('rewinds', {}, (value) => value instanceof Object);

function describeOptions({ difficulty, caveIns, maxPlayers }: Partial<WorldOptions>): string {
  return [
    difficulty !== undefined && `The difficulty is now ${difficulty}.`,
    caveIns !== undefined &&
      `Cave-ins ${caveIns === null ? 'now follow the difficulty' : caveIns ? 'are now on' : 'are now off'}.`,
    maxPlayers !== undefined && `The world now has room for ${maxPlayers}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function describeUnsent(actions: Action[], isCertain: boolean): string {
  const names = [...new Set(actions.map(({ type }) => ACTION_NAMES[type] ?? 'what you just did'))].join(', ');
  return `${isCertain ? 'Not sent' : 'Perhaps not sent'}, as the connection was down: ${names}.`;
}

function show(shell: Shell, notice: SessionNotice): void {
  const { feed, session } = shell;
  switch (notice.type) {
    case 'worldRenamed':
      feed.say(`The world is now called ${notice.name}.`);
      break;
    case 'announced':
      feed.say(`The host: ${notice.text}`);
      break;
    case 'roleChanged':
      feed.say(
        `${notice.player === session.admission.player ? 'You are' : `${notice.name} is`} now ${ROLES[notice.role]}.`,
      );
      break;
    case 'sentAway':
      feed.say(`${notice.name} was ${notice.why}.`);
      break;
    case 'optionsChanged':
      // Companions are told of as they come and go.
      if (Object.keys(notice.options).join() !== 'companions')
        feed.say(describeOptions(notice.options), notice.options.difficulty === undefined ? 'plain' : 'big');
      break;
    case 'upheavalCancelled':
      feed.say(`The ${notice.kind} was called off: the server could not back the world up first.`, 'bad');
      break;
    case 'inviteRenewed':
      feed.say('The invite was renewed. The old link no longer works.');
      break;
    case 'unsent':
      feed.say(describeUnsent(notice.actions, notice.isCertain), 'bad');
      break;
    case 'rewound':
      feed.say(REWOUND[notice.by], 'big');
      noteRewind(shell);
      break;
    case 'roster':
      tellOfEarlierRewind(shell);
      break;
    case 'missed':
      feed.say('While your connection was down:');
      for (const news of notice.news) {
        if ('event' in news) shell.tell(news.event);
        else show(shell, news.notice);
      }
      break;
    default:
      notice satisfies never;
  }
}

function noteRewind({ session: { admission, rewind } }: Shell): void {
  rewindsSeen.value = { ...rewindsSeen.value, [admission.world.id]: rewind?.atMs ?? 0 };
}

function tellOfEarlierRewind(shell: Shell): void {
  const { admission, rewind } = shell.session;
  const seenAtMs = rewindsSeen.value[admission.world.id];
  if (rewind === undefined || seenAtMs === (rewind?.atMs ?? 0)) return;
  if (rewind !== null && seenAtMs !== undefined) shell.feed.say(`${REWOUND[rewind.by]} while you were away`, 'big');
  noteRewind(shell);
}

/** Puts the session's notices into the feed, in words. */
export function useNotices(shell: Shell): void {
  useEffect(() => {
    tellOfEarlierRewind(shell);
    return shell.session.onNotice((notice) => show(shell, notice));
  }, [shell]);
}
