import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Context } from '../../engine/context.ts';
import { ownCredentials } from '../../engine/net/entry.ts';
import { linkTo, refreshPublicUrl, serverInfo } from '../../engine/net/server.ts';
import { CopyField } from '../../engine/ui/widgets.tsx';
import { CompanionList } from '../companions/companion-list.tsx';
import { JournalView } from '../journal/journal.tsx';
import { OwnerControls } from '../owner/owner.tsx';
import { useMemberList } from './member-list.ts';
import { Members, ReturnRequests } from './members.tsx';
import { PersonalLink } from './personal-link.tsx';
import { QrCode } from './qr-code.tsx';
import { useRoundTrips } from './round-trips.ts';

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

export function Crew({ context }: { context: Context }): VNode {
  const { view, session } = context;
  const { admission } = session;
  const memberList = useMemberList(ownCredentials(), session);
  const link = linkTo({ world: admission.world.id, invite: memberList.listing?.invite ?? admission.invite });
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(link).hostname);
  const roundTrips = useRoundTrips(context.session);
  useEffect(() => void refreshPublicUrl(), []);
  return (
    <>
      {memberList.trouble && (
        <p class="warning" role="status">
          {memberList.trouble}
        </p>
      )}
      <ReturnRequests memberList={memberList} online={view.crew} />
      <h3>Invite friends to {memberList.listing?.name ?? admission.world.name}</h3>
      <CopyField label="Invite link" text={link} />
      {isLocal ? <LocalLinkWarning link={link} /> : <QrCode label="The invite as a QR code" text={link} />}
      <CompanionList context={context} />
      <PersonalLink me={memberList.me} />
      <Members
        memberList={memberList}
        online={new Map([...view.crew].map(([id, { isAway }]) => [id, { isAway, pingMs: roundTrips?.get(id) }]))}
      />
      {memberList.own !== undefined && memberList.own.role !== 'guest' && (
        <JournalView memberList={memberList} catalog={view.catalog} onRolledBack={() => context.open(undefined)} />
      )}
      {memberList.own?.role === 'owner' && (
        <OwnerControls
          memberList={memberList}
          options={view.status.options}
          onRewritten={() => context.open(undefined)}
        />
      )}
    </>
  );
}
