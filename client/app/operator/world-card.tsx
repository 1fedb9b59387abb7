import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Member } from '../../../shared/protocol/api.ts';
import { MAX_WORLD_NAME_LENGTH } from '../../../shared/protocol/limits.ts';
import { makeLink } from '../../../shared/protocol/links.ts';
import type { StoredWorld, WorldReport } from '../../../shared/protocol/operator.ts';
import { ago, exportName, RECORDING_NOTE, recordingName } from '../../../shared/wording.ts';
import { server } from '../../engine/net/server.ts';
import { download } from '../../engine/ui/download.ts';
import { Confirm, CopyField, onSubmit, useCalls } from '../../engine/ui/widgets.tsx';
import { act, call } from './watch.ts';

interface WorldProps {
  world: StoredWorld & Partial<WorldReport> & { isUnreachable?: boolean };
  nowMs: number;
  publicUrl: string | null;
}

function Lines({ connections }: Pick<WorldReport, 'connections'>): VNode {
  return (
    <table class="lines">
      <thead>
        <tr>
          <th>Player</th>
          <th>Round trip</th>
          <th>Inputs waiting</th>
          <th>Inputs lost</th>
          <th>Drops</th>
        </tr>
      </thead>
      <tbody>
        {connections.map(({ name, pingMs, waitingInputs, droppedInputs, drops, isAway }) => (
          <tr key={name}>
            <td>
              <bdi>{name}</bdi> {isAway && <small>away</small>}
            </td>
            <td>{pingMs} ms</td>
            <td>{waitingInputs}</td>
            <td>{droppedInputs}</td>
            <td>{drops}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Members({ world: { id: world, players = [] }, nowMs }: WorldProps): VNode {
  const [members, setMembers] = useState<Member[]>([]);
  const [run, outcome] = useCalls();
  const list = async (): Promise<void> => setMembers((await call('members', { world })).members);
  // Reload the list with each new status. Any trouble in reaching the server shows at the top of the page.
  useEffect(() => void list().catch(() => {}), [nowMs]);
  const isOnline = ({ name }: Member): boolean => players.includes(name);
  const order =
    (route: 'kick' | 'ban' | 'unban', { player }: Member, done: string) =>
    (): Promise<void> =>
      run(() => act(route, { world, player }).then(list), done);
  return (
    <>
      <ul>
        {[...members.filter(isOnline), ...members.filter((member) => !isOnline(member))].map((member) => {
          const { player, name, role, banned, seenAtMs } = member;
          const presence = banned ? 'banned' : isOnline(member) ? 'online' : `last joined ${ago(seenAtMs, nowMs)}`;
          return (
            <li key={player} class="row">
              <div>
                <bdi>{name}</bdi>
                <small>{role === 'guest' ? presence : `${role}, ${presence}`}</small>
              </div>
              {isOnline(member) && (
                <button type="button" onClick={order('kick', member, `${name} was kicked, and may come back.`)}>
                  Kick
                </button>
              )}
              {banned ? (
                <button type="button" onClick={order('unban', member, `${name} may come back.`)}>
                  Unban
                </button>
              ) : (
                <Confirm
                  label="Ban"
                  question="This also renews the invite."
                  onYes={order('ban', member, `${name} is banned.`)}
                />
              )}
            </li>
          );
        })}
      </ul>
      {outcome}
    </>
  );
}

function Manage(props: WorldProps): VNode {
  const { id: world, name } = props.world;
  const [pass, setPass] = useState('');
  const [typed, setTyped] = useState<string>();
  const [run, outcome] = useCalls();
  const rename = (): Promise<void> => act('rename', { world, name: typed ?? name }).then(() => setTyped(undefined));
  return (
    <>
      <Members {...props} />
      <form class="copy" onSubmit={onSubmit(() => run(rename, 'The world has its new name.'))}>
        <input
          aria-label="World name"
          value={typed ?? name}
          maxLength={MAX_WORLD_NAME_LENGTH}
          required
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit">Rename</button>
      </form>
      <div class="row">
        <button type="button" onClick={() => run(async () => setPass((await call('owner-link', { world })).pass))}>
          Make an owner link
        </button>
        <button
          type="button"
          onClick={() =>
            run(
              async () => download(await call('export', { world }), exportName(world, Date.now())),
              'The export holds the invite: keep it private.',
            )
          }
        >
          Download an export
        </button>
        <button
          type="button"
          onClick={() =>
            run(
              async () => download(await call('recording', { world }), recordingName(world, Date.now())),
              RECORDING_NOTE,
            )
          }
        >
          Download the recording
        </button>
      </div>
      {outcome}
      {pass && (
        <>
          <small>
            Whoever opens this within a day becomes the owner, whose other devices are signed out. It works once.
          </small>
          <CopyField label="Owner link" text={makeLink(props.publicUrl ?? server.url, { world, pass })} />
        </>
      )}
    </>
  );
}

export function WorldCard(props: WorldProps): VNode {
  const { world, nowMs } = props;
  const { players, tickMs, slowestTickMs, connections = [], companions = [] } = world;
  const [isOpen, setOpen] = useState(false);
  const state = players ? `running${world.node ? ` on ${world.node}` : ''}` : 'resting';
  return (
    <section class={players ? 'card running' : 'card'} aria-label={world.name}>
      <div class="row">
        <div>
          <h2>
            <bdi>{world.name}</bdi>
          </h2>
          <small>
            {world.id}, {world.isUnreachable ? <span class="warning">its process does not answer</span> : state}
          </small>
          {world.fault !== null && (
            <p class="warning">
              It was stopped, because its ticks kept failing with <code>{world.fault}</code>. Roll it back.
            </p>
          )}
        </div>
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'Close' : 'Manage'}
        </button>
      </div>
      {connections.length > 0 && <Lines connections={connections} />}
      {companions.length > 0 && <small>Companions: {companions.join(', ')}</small>}
      <dl>
        {tickMs !== undefined && (
          <div>
            <dt>Tick</dt>
            <dd>
              {tickMs.toFixed(1)} ms, at most {slowestTickMs?.toFixed(0)}
            </dd>
          </div>
        )}
        <div>
          <dt>Saved</dt>
          <dd>{world.isSaveFailing ? <b class="warning">failing</b> : ago(world.savedAtMs, nowMs)}</dd>
        </div>
        <div>
          <dt>Backed up</dt>
          <dd>{ago(world.backedUpAtMs, nowMs)}</dd>
        </div>
        <div>
          <dt>Tiles dug</dt>
          <dd>{world.tilesDug.toLocaleString()}</dd>
        </div>
      </dl>
      {isOpen && <Manage {...props} />}
    </section>
  );
}
