import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { ConnectionState } from '../../../shared/replica/session.ts';
import { followAddress, goToStart } from '../net/entry.ts';
import { reloadOnce } from '../ui/widgets.tsx';
import { FeatureParts } from './feature-parts.tsx';
import type { HudContext } from './hud-context.ts';

const RECONNECTING = {
  dropped: 'The connection was lost. Reconnecting…',
  'server-stopping': 'The server is restarting, and your world is being saved. Reconnecting…',
  'world-restarting': 'The world is reloading. Reconnecting…',
  full: 'Your place was taken while you were away. Waiting for a free one…',
};
const MAY_JOIN_AGAIN: readonly string[] = ['left', 'replaced', 'kicked', 'refused'];

function Closed({ link }: { link: Extract<ConnectionState, { state: 'closed' }> }): VNode {
  useEffect(() => void (link.why === 'outdated' && reloadOnce()), [link]);
  // Go back to the entry screen, which explains the damage and offers the owner the backups.
  useEffect(() => void (link.why === 'damaged' && followAddress()), [link]);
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

/** What the player must know of the connection, the server and the graphics. */
export function Banners({ context }: { context: HudContext }): VNode {
  void context.view;
  const { session } = context;
  const { link, status } = session;
  const isOver = link.state === 'closed';
  useEffect(() => void (isOver && context.open(undefined)), [isOver]);
  return (
    <>
      {link.state === 'reconnecting' && !session.isWatching && <p class="banner waiting">{RECONNECTING[link.why]}</p>}
      <FeatureParts context={context} place="banners" />
      {status.saveFailing && (
        <p class="banner alarm">
          The server cannot save just now, so the world stands still and nothing is lost. If this lasts, tell the host.
        </p>
      )}
      {context.isGraphicsLost && <p class="banner waiting">The graphics were reset. Restoring the picture…</p>}
      {status.shaking && <p class="banner alarm">The earth shakes…</p>}
      {link.state === 'open' && session.isLineBad && <p class="banner quiet">Slow connection</p>}
      {link.state === 'closed' && <Closed link={link} />}
    </>
  );
}
