import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Replies } from '../../../shared/protocol/api.ts';
import { callApi } from '../../../shared/protocol/api-client.ts';
import { crewColour } from '../../art/colour.ts';
import { credentialsFor, linkTo, server, serverInfo } from '../../net/entry.ts';
import type { Shell } from '../shell.ts';
import { Confirm, CopyField, useCalls } from '../widgets.tsx';
import { OwnerControls } from './owner.tsx';

function LinkWarning({ link }: { link: string }): VNode | null {
  if (!/^(localhost|127\.|\[::1\])/.test(new URL(link).hostname)) return null;
  return (
    <p class="warning">
      This link works only on this computer.{' '}
      {serverInfo.value?.localOnly ? (
        <>
          To let friends on your network in, start the server with <code>--host 0.0.0.0</code>. For the internet, also
          give it <code>--public-url</code>.
        </>
      ) : (
        <>
          For friends, put this computer's network address in place of <code>{new URL(link).hostname}</code>, or start
          the server with <code>--public-url</code>.
        </>
      )}
    </p>
  );
}

export function Crew({ shell }: { shell: Shell }): VNode {
  const { view, session } = shell;
  const { world, role, player: myself } = session.admission;
  const me = credentialsFor(world.id);
  const isOwner = role === 'owner';
  const [roll, setRoll] = useState<Replies['members']>({
    name: world.name,
    members: [],
    invite: session.admission.invite,
    requests: [],
  });
  const [pass, setPass] = useState<{ name: string; link: string }>();
  const [run, status] = useCalls();
  const refresh = (): Promise<void> => callApi(server, 'members', me).then(setRoll);
  const order = (route: 'owner/kick' | 'owner/ban' | 'owner/unban', player: number, done: string): Promise<void> =>
    run(() => callApi(server, route, { ...me, player }).then(refresh), done);
  const makePass = (player: number, name: string): Promise<void> =>
    run(async () =>
      setPass({
        name,
        link: linkTo({ world: world.id, pass: (await callApi(server, 'pass', { ...me, player })).pass }),
      }),
    );
  useEffect(() => void refresh().catch(() => {}), [view.crew.size]);
  const link = linkTo({ world: world.id, invite: roll.invite });

  return (
    <>
      <h3>Invite friends to {world.name}</h3>
      <CopyField label="Invite link" text={link} />
      <LinkWarning link={link} />
      <h3>Members</h3>
      {roll.members.map(({ player, name, role: theirRole, banned }) => (
        <div class="row member" key={player}>
          <div>
            <b style={{ color: crewColour(player) }}>{name}</b>{' '}
            <small>
              {theirRole === 'owner' && 'owner, '}
              {banned ? 'banned' : view.crew.has(player) ? 'online' : 'away'}
            </small>
          </div>
          {player === myself && (
            <button type="button" onClick={() => makePass(player, name)}>
              Move to another device
            </button>
          )}
          {isOwner &&
            player !== myself &&
            (banned ? (
              <button type="button" onClick={() => order('owner/unban', player, `${name} may come back.`)}>
                Unban
              </button>
            ) : (
              <>
                <button type="button" onClick={() => makePass(player, name)}>
                  New link
                </button>
                {view.crew.has(player) && (
                  <button
                    type="button"
                    onClick={() => order('owner/kick', player, `${name} was sent off, and may come back.`)}
                  >
                    Kick
                  </button>
                )}
                <Confirm
                  label="Ban"
                  question="This also renews the invite."
                  onYes={() => order('owner/ban', player, `${name} is banned, and the old invite no longer works.`)}
                />
              </>
            ))}
        </div>
      ))}
      {pass && (
        <>
          <p>Whoever opens this private link within a day becomes {pass.name}. It works once.</p>
          <CopyField label="Private link" text={pass.link} />
        </>
      )}
      {status}
      {isOwner && <OwnerControls shell={shell} onInviteRenewed={refresh} />}
    </>
  );
}
