import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { JournalView } from '../../features/journal/journal.tsx';
import { ownCredentials } from '../../net/entry.ts';
import { linkTo, refreshPublicUrl, serverInfo } from '../../net/server.ts';
import { Members, ReturnRequests } from '../crew/members.tsx';
import { PersonalLink } from '../crew/personal-link.tsx';
import { QrCode } from '../crew/qr-code.tsx';
import { useRoll } from '../crew/roll.ts';
import type { Shell } from '../shell.ts';
import { CopyField } from '../widgets.tsx';
import { OwnerControls } from './owner.tsx';

function LocalLinkWarning({ link }: { link: string }): VNode {
  return (
    <p class="warning">
      This link works only on this computer.{' '}
      {serverInfo.value?.localOnly ? (
        <>
          To let friends on your network in, start the server with <code>--host 0.0.0.0</code>. For friends elsewhere,
          open a tunnel and give its address to <code>deepwick public-url</code>.
        </>
      ) : (
        <>
          For friends, put this computer's network address in place of <code>{new URL(link).hostname}</code>, or give
          that address to <code>deepwick public-url</code>.
        </>
      )}
    </p>
  );
}

export function Crew({ shell }: { shell: Shell }): VNode {
  const { view, session } = shell;
  const { admission } = session;
  const roll = useRoll(ownCredentials(), session);
  const link = linkTo({ world: admission.world.id, invite: roll.listing?.invite ?? admission.invite });
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(link).hostname);
  useEffect(() => void refreshPublicUrl(), []);
  return (
    <>
      {roll.trouble && (
        <p class="warning" role="status">
          {roll.trouble}
        </p>
      )}
      <ReturnRequests roll={roll} online={view.crew} />
      <h3>Invite friends to {roll.listing?.name ?? admission.world.name}</h3>
      <CopyField label="Invite link" text={link} />
      {isLocal ? <LocalLinkWarning link={link} /> : <QrCode label="The invite as a QR code" text={link} />}
      <PersonalLink me={roll.me} />
      <Members roll={roll} online={view.crew} />
      {roll.own !== undefined && roll.own.role !== 'guest' && <JournalView me={roll.me} catalog={view.catalog} />}
      {roll.own?.role === 'owner' && (
        <OwnerControls roll={roll} options={view.status.options} onRewritten={() => shell.open(undefined)} />
      )}
    </>
  );
}
