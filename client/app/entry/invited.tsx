// The screens for someone who opened an invite or a personal link: joining, or asking to be let back in.

import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import {
  acceptInvite,
  askToReturn,
  followAddress,
  goToStart,
  lookForAnswer,
  showNames,
} from '../../engine/net/entry.ts';
import type { ScreenOf } from '../../engine/net/screens.ts';
import { forgetKey } from '../../engine/net/standings.ts';
import { onSubmit, useCalls } from '../../engine/ui/widgets.tsx';
import { PasteLink, PlayerNameField } from '../../features/crew/fields.tsx';

const LOOK_EVERY_MS = 1500;

export function Invited({ invitation }: ScreenOf<'invited'>): VNode {
  return (
    <form onSubmit={onSubmit(() => acceptInvite(invitation))}>
      <h2>You are invited to {invitation.worldName}</h2>
      <PlayerNameField />
      <button type="submit" class="primary">
        Join the crew
      </button>
      <button type="button" onClick={() => showNames(invitation)}>
        I have played here before
      </button>
    </form>
  );
}

export function Returning({ invitation, members }: ScreenOf<'returning'>): VNode {
  const owner = members.find(({ role }) => role === 'owner');
  const others = members.filter((member) => member !== owner);
  return (
    <>
      <h2>Back to {invitation.worldName}</h2>
      {others.length > 0 && <p>Pick your name. The owner or a moderator then lets you back in.</p>}
      <ul class="stack names">
        {others.map(({ player, name }) => (
          <li key={player}>
            <button type="button" onClick={() => askToReturn(invitation, player)}>
              {name}
            </button>
          </li>
        ))}
      </ul>
      <p>With your personal link you need not wait.</p>
      <PasteLink />
      {owner && (
        <small>
          The owner, <bdi>{owner.name}</bdi>, needs their personal link, or a new link from whoever hosts this server.
        </small>
      )}
      <button type="button" onClick={followAddress}>
        Back
      </button>
    </>
  );
}

export function Asked({ standing }: ScreenOf<'asked'>): VNode {
  const [run, status] = useCalls();
  useEffect(() => {
    // A failed poll is ignored, since another follows.
    const timer = setInterval(() => lookForAnswer(standing).catch(() => {}), LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, [standing]);
  return (
    <>
      <h2>Back to {standing.worldName}</h2>
      <p class="waiting" role="status">
        Waiting to be let back in as <bdi>{standing.playerName}</bdi>.
      </p>
      <p>
        Tell {standing.role === 'guest' ? 'the owner or a moderator' : 'the owner'} this number, so they know that it is
        you:
      </p>
      <p class="return-code">{standing.code}</p>
      <small>You can close this page and come back. The request stays for a week.</small>
      <button type="button" onClick={() => run(() => forgetKey(standing).then(followAddress))}>
        Withdraw the request
      </button>
      {status}
    </>
  );
}

export function LinkOffer({ worldName, playerName, isPass, accept }: ScreenOf<'link'>): VNode {
  return (
    <form onSubmit={onSubmit(accept)}>
      <h2>
        Play as <bdi>{playerName}</bdi> in {worldName}
      </h2>
      {isPass ? (
        <p>This private link works once. It moves the player to this browser, and signs their other devices out.</p>
      ) : (
        <p>This personal link adds the player to this browser. Their other devices keep them too.</p>
      )}
      <button type="submit" class="primary">
        Play here
      </button>
      <button type="button" onClick={goToStart}>
        That is not me
      </button>
    </form>
  );
}
