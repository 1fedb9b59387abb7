import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Member } from '../../../shared/protocol/api.ts';
import { callApi } from '../../../shared/protocol/api-client.ts';
import type { Refused } from '../../../shared/protocol/refusals.ts';
import { rolesBelow } from '../../../shared/protocol/roles.ts';
import { crewColour } from '../../engine/art/colour.ts';
import { linkTo, server } from '../../engine/net/server.ts';
import { Confirm, CopyField, useCalls } from '../../engine/ui/widgets.tsx';
import type { MemberList } from './member-list.ts';

type Online = ReadonlyMap<number, { isAway: boolean; pingMs?: number }>;
type Run = ReturnType<typeof useCalls>[0];

/** A member's private link, which disappears once it is used or void. */
function PrivateLink({ memberList, member, run }: { memberList: MemberList; member: Member; run: Run }): VNode {
  const { world } = memberList.me;
  const [pass, setPass] = useState<string>();
  useEffect(() => {
    if (pass === undefined) return;
    callApi(server, 'peek', { world, pass }).catch(({ code }: Refused) => {
      if (code === 'bad-pass') setPass((shown) => (shown === pass ? undefined : shown));
    });
  }, [memberList.listing]);
  const make = (): Promise<void> =>
    run(async () => setPass((await memberList.call('pass', { player: member.player })).pass));
  return (
    <>
      <button type="button" onClick={make}>
        New link
      </button>
      {pass && (
        <div class="private-link">
          <small>
            Whoever opens this within a day becomes {member.name}, whose other devices are signed out. It works once.
          </small>
          <CopyField label="Private link" text={linkTo({ world, pass })} />
        </div>
      )}
    </>
  );
}

function OwnerActs({ memberList, member, run }: { memberList: MemberList; member: Member; run: Run }): VNode {
  const { player, name, role, banned } = member;
  const otherRole = role === 'guest' ? 'moderator' : 'guest';
  return (
    <div class="row more-acts">
      {!banned && (
        <>
          <button
            type="button"
            onClick={() =>
              run(() => memberList.call('owner/role', { player, role: otherRole }), `${name} is now a ${otherRole}.`)
            }
          >
            Make {otherRole}
          </button>
          <Confirm
            label="Make owner"
            question={`${name} takes the world over, and you become a moderator.`}
            onYes={() => run(() => memberList.call('owner/hand-over', { player }), `${name} now owns the world.`)}
          />
        </>
      )}
      <Confirm
        label="Remove"
        question={`${name} is gone for good, and their bag goes to the stash. With the invite they can join anew.`}
        onYes={() => run(() => memberList.call('owner/remove', { player }), `${name} is no longer a member.`)}
      />
      {!banned && <PrivateLink memberList={memberList} member={member} run={run} />}
    </div>
  );
}

function MemberLine({
  memberList,
  member,
  online,
  run,
}: {
  memberList: MemberList;
  member: Member;
  online?: Online;
  run: Run;
}): VNode {
  const [isOpen, setOpen] = useState(false);
  const { player, name, role, banned } = member;
  const ownRole = memberList.own?.role ?? 'guest';
  const isBelow = rolesBelow(ownRole).includes(role);
  const mate = online?.get(player);
  const presence = online && (mate === undefined ? 'offline' : mate.isAway ? 'away' : 'online');
  const notes = [
    member === memberList.own && 'you',
    role !== 'guest' && role,
    banned ? 'banned' : presence,
    mate?.pingMs !== undefined && `${mate.pingMs} ms`,
  ];
  const act = (route: 'owner/kick' | 'owner/ban' | 'owner/unban', done: string) => (): Promise<void> =>
    run(() => memberList.call(route, { player }), done);
  return (
    <li class="row member">
      <div>
        <b style={{ color: crewColour(player) }}>
          <bdi>{name}</bdi>
        </b>{' '}
        <small>{notes.filter(Boolean).join(', ')}</small>
      </div>
      {isBelow && banned && (
        <button type="button" onClick={act('owner/unban', `${name} may come back.`)}>
          Unban
        </button>
      )}
      {isBelow && !banned && presence !== 'offline' && (
        <button type="button" onClick={act('owner/kick', `${name} was kicked, and may come back.`)}>
          Kick
        </button>
      )}
      {isBelow && !banned && (
        <Confirm
          label="Ban"
          question="This also renews the invite."
          onYes={act('owner/ban', `${name} is banned, and the old invite no longer works.`)}
        />
      )}
      {isBelow && ownRole === 'owner' && (
        <>
          <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? 'Less' : 'More'}
          </button>
          {isOpen && <OwnerActs memberList={memberList} member={member} run={run} />}
        </>
      )}
    </li>
  );
}

export function Members({ memberList, online }: { memberList: MemberList; online?: Online }): VNode {
  const [run, status] = useCalls();
  return (
    <>
      <h3>Members</h3>
      <ul class="stack">
        {memberList.listing?.members.map((member) => (
          <MemberLine key={member.player} memberList={memberList} member={member} online={online} run={run} />
        ))}
      </ul>
      {status}
    </>
  );
}

export function ReturnRequests({ memberList, online }: { memberList: MemberList; online: Online }): VNode {
  const [run, status] = useCalls();
  const requests = memberList.listing?.requests ?? [];
  return (
    <>
      {requests.length > 0 && <h3>Asking to be let back in</h3>}
      {requests.map(({ player, name, code }) => (
        <div class="row member" key={code}>
          <div>
            Someone says that they are <b>{name}</b>. Their screen shows <b>{code}</b>.{' '}
            {online.has(player) && <span class="warning">{name} is playing right now.</span>}
          </div>
          <button
            type="button"
            class="primary"
            onClick={() => run(() => memberList.call('owner/let-in', { code }), `${name} is let back in.`)}
          >
            Let in
          </button>
          <button type="button" onClick={() => run(() => memberList.call('owner/turn-away', { code }))}>
            Turn away
          </button>
        </div>
      ))}
      {status}
    </>
  );
}
