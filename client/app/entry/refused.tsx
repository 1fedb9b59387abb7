import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { RefusalCode } from '../../../shared/protocol/refusals.ts';
import { followAddress, goToStart } from '../../engine/net/entry.ts';
import { type Credentials, findKey } from '../../engine/net/keyring.ts';
import type { ScreenOf } from '../../engine/net/screens.ts';
import { reloadOnce } from '../../engine/ui/widgets.tsx';
import { useMemberList } from '../../features/crew/member-list.ts';
import { Members } from '../../features/crew/members.tsx';
import { OwnerControls } from '../../features/owner/owner.tsx';
import { ForgetButton } from './start.tsx';

const RETRYING: Partial<Record<RefusalCode, string>> = {
  'world-full': 'This world is full. You will get in as soon as someone leaves.',
};

/** The owner's tools on the refusal screen, so that an owner whose world cannot be entered can still repair it. */
function OwnerFallback({ me, isDamaged }: { me: Credentials; isDamaged: boolean }): VNode | null {
  const memberList = useMemberList(me);
  if (memberList.own?.role !== 'owner') return null;
  return (
    <details open={isDamaged}>
      <summary>Manage the world from here</summary>
      <OwnerControls memberList={memberList} onRewritten={followAddress} />
      <Members memberList={memberList} />
    </details>
  );
}

export function RefusedNotice({ refusal: { code, message }, isRetrying, me }: ScreenOf<'refused'>): VNode {
  const known = me && findKey(me);
  useEffect(() => void (code === 'outdated' && reloadOnce()), [code]);
  return (
    <>
      {isRetrying ? (
        <p class="waiting" role="status">
          {RETRYING[code] ?? `${message} Trying again…`}
        </p>
      ) : (
        <p role="alert">{message}</p>
      )}
      {code === 'outdated' && (
        <button type="button" class="primary" onClick={() => location.reload()}>
          Reload
        </button>
      )}
      {code === 'no-websocket' && (
        <button type="button" class="primary" onClick={followAddress}>
          Try again
        </button>
      )}
      {me && ['world-damaged', 'server-full', 'unavailable'].includes(code) && (
        <OwnerFallback me={me} isDamaged={code === 'world-damaged'} />
      )}
      {code === 'bad-key' && known && !known.isPending && <ForgetButton known={known} onDone={goToStart} />}
      <button type="button" onClick={goToStart}>
        Back to the start page
      </button>
    </>
  );
}
