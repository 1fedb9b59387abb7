import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import type { Link } from '../../../shared/replica/session.ts';
import { followAddress, goToStart } from '../../net/entry.ts';
import { mayVote, type Shell } from '../shell.ts';
import { Meter, reloadOnce } from '../widgets.tsx';
import { HudButton } from './hud-button.tsx';
import { useNotices } from './notices.ts';

const HEADLINE_MS = 4500;
const RECONNECTING = {
  dropped: 'The connection was lost. Reconnecting…',
  'server-stopping': 'The server is restarting, and your world is being saved. Reconnecting…',
  'world-restarting': 'The world is reloading. Reconnecting…',
  full: 'Your place was taken while you were away. Waiting for a free one…',
};
const MAY_JOIN_AGAIN: readonly string[] = ['left', 'replaced', 'kicked', 'refused'];
const STAND = {
  empty: 'The lantern waits: nobody is in its cavern',
  smothered: 'The flame is smothered: beat them back!',
  held: 'Hold the cavern',
};

const secondsIn = (ticks: number): number => Math.ceil(ticks / TICKS_PER_SECOND);

function Closed({ link }: { link: Extract<Link, { state: 'closed' }> }): VNode {
  useEffect(() => void (link.why === 'outdated' && reloadOnce()), [link]);
  return (
    <div class="veil">
      <div class="card" role="alert">
        <p>{link.message}</p>
        {link.why === 'outdated' && (
          <button type="button" class="primary" onClick={() => location.reload()}>
            Reload
          </button>
        )}
        {MAY_JOIN_AGAIN.includes(link.why) && (
          <button type="button" class="primary" onClick={followAddress}>
            Join again
          </button>
        )}
        <button type="button" onClick={goToStart}>
          Back to the start page
        </button>
      </div>
    </div>
  );
}

function Down({ shell }: { shell: Shell }): VNode {
  const { me, crew } = shell.view;
  const waiting = crew.size > 1 ? 'A crewmate can revive you.' : 'Your bag will wait in a gravestone.';
  return (
    <div class="down" role="alert">
      <h2>You are down</h2>
      <p>{me.reviveTicks > 0 ? 'You are being revived…' : `${waiting} You fall in ${secondsIn(me.downTicks)} s.`}</p>
    </div>
  );
}

/** What is going on that the player must know of: the connection, the world's dangers, and a vote. */
export function Banners({ shell }: { shell: Shell }): VNode {
  const { view, session, feed, game } = shell;
  const { link, status } = session;
  const { me } = view;
  const { vote, phase } = view.status;
  const headline = feed.lines.value.findLast(
    ({ tone, atMs }) => tone === 'big' && performance.now() - atMs < HEADLINE_MS,
  );
  useNotices(shell);
  const isOver = link.state === 'closed';
  useEffect(() => void (isOver && shell.open(undefined)), [isOver]);
  return (
    <>
      {me.hp === 0 && <Down shell={shell} />}
      <div class="banners" role="status">
        {link.state === 'reconnecting' && <p class="banner waiting">{RECONNECTING[link.why]}</p>}
        {status.saveFailing && (
          <p class="banner alarm">The server cannot save. Play goes on and it keeps trying: tell the host.</p>
        )}
        {game.isContextLost.value && <p class="banner waiting">The graphics were reset. Restoring the picture…</p>}
        {status.shaking && <p class="banner alarm">The earth shakes…</p>}
        {phase === 'warning' && <p class="banner alarm">A wave is coming!</p>}
        {phase === 'peak' && me.y > 0 && <p class="banner">The wave is here</p>}
        {me.recallTicks > 0 && (
          <p class="banner">Recalling to camp in {secondsIn(me.recallTicks)} s. A hit breaks it.</p>
        )}
        {[...view.stands].slice(0, 2).map(([hub, { progress, stalled }]) => (
          <Meter key={hub} kind={stalled ? 'stand stalled' : 'stand'} share={progress}>
            {STAND[stalled ?? 'held']}
          </Meter>
        ))}
        {vote !== null && (
          <p class="banner">
            {view.crew.get(vote.proposer)?.name ?? 'A crewmate'} proposes a ritual that refills{' '}
            {vote.bias > 0 ? 'deep' : vote.bias < 0 ? 'shallow' : 'scattered'} tunnels. {vote.yes.length} for,{' '}
            {secondsIn(vote.untilTick - view.tick)} s left.
            {mayVote(view) &&
              [true, false].map((yes) => (
                <HudButton
                  key={yes}
                  hint={shell.key(yes ? 'interact' : 'remove')}
                  onPress={() => shell.act({ type: 'vote', yes })}
                >
                  {yes ? 'Yes' : 'No'}
                </HudButton>
              ))}
          </p>
        )}
        {headline && (
          <p class="headline" key={headline.id}>
            {headline.text}
          </p>
        )}
      </div>
      {link.state === 'closed' && <Closed link={link} />}
    </>
  );
}
