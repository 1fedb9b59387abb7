import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { replaceLink } from '../../engine/net/entry.ts';
import { type Credentials, noteKey } from '../../engine/net/keyring.ts';
import { linkTo } from '../../engine/net/server.ts';
import { Confirm, CopyField } from '../../engine/ui/widgets.tsx';

/** The personal link is hidden again when the Crew panel closes, since that is often open on a shared screen. */
const isLinkOnShow = signal(false);

function setOnShow(isOnShow: boolean): void {
  isLinkOnShow.value = isOnShow;
}

export function showLink(me: Credentials): void {
  noteKey(me, { isLinkShown: true });
  setOnShow(true);
}

export function PersonalLink({ me }: { me: Credentials }): VNode {
  useEffect(() => () => setOnShow(false), []);
  return (
    <>
      <h3>Your personal link</h3>
      <p>It is your way back on any device. Save it, and show it to nobody: whoever opens it plays as you.</p>
      {isLinkOnShow.value && (
        <>
          <CopyField label="Personal link" text={linkTo({ world: me.world, key: me.key })} />
          <small>If the server moves, paste it under “Played here before?” at the new address.</small>
        </>
      )}
      <div class="row">
        <button type="button" onClick={() => (isLinkOnShow.value ? setOnShow(false) : showLink(me))}>
          {isLinkOnShow.value ? 'Hide my link' : 'Show my link'}
        </button>
        <Confirm
          label="Replace my link"
          question="The old link stops working, and your other devices are signed out."
          onYes={() => replaceLink(me)}
        />
      </div>
    </>
  );
}
