import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { DEFAULT_CREW } from '../../../shared/game/status.ts';
import { MAX_WORLD_NAME_LENGTH } from '../../../shared/protocol/limits.ts';
import { createWorld, followAddress } from '../../engine/net/entry.ts';
import { addressOf, type ScreenOf } from '../../engine/net/screens.ts';
import { server, serverInfo } from '../../engine/net/server.ts';
import { type CheckedKey, forgetPlayer } from '../../engine/net/standings.ts';
import { Confirm, onSubmit, useCalls } from '../../engine/ui/widgets.tsx';
import { CREW_SIZES, NameField, PasteLink, PlayerNameField } from '../../features/crew/fields.tsx';
import { SharedRunNote } from '../../features/welcome/shared-run.tsx';

const STATE_NOTES = {
  member: '',
  waiting: 'waiting to be let back in',
  banned: 'banned',
  removed: 'removed from it',
  'signed-out': 'signed out on this device',
  deleted: 'deleted',
  gone: 'unknown to this server',
};
/** Browsers keep separate storage for localhost and 127.0.0.1. */
const OTHER_LOOPBACK: Record<string, string | undefined> = { localhost: '127.0.0.1', '127.0.0.1': 'localhost' };

export function ForgetButton({ known, onDone }: { known: CheckedKey; onDone(): unknown }): VNode {
  const [run, status] = useCalls();
  const question =
    known.standing === undefined
      ? 'If the host restores the world, this browser will not get back in by itself.'
      : `To be ${known.playerName} here again you will need their personal link.`;
  return (
    <>
      <Confirm label="Forget" question={question} onYes={() => run(async () => forgetPlayer(known).then(onDone))} />
      {status}
    </>
  );
}

function KnownWorld({ known }: { known: CheckedKey }): VNode {
  const state = known.standing?.state ?? known.ending ?? 'gone';
  const role = state === 'member' && known.standing?.role !== 'guest' ? known.standing?.role : '';
  const label = (
    <>
      <b>{known.name}</b>{' '}
      <small>
        as <bdi>{known.playerName}</bdi>
        {[role, STATE_NOTES[state]].map((note) => note && `, ${note}`)}
      </small>
      {known.standing?.progress && <small class="progress">{known.standing.progress}</small>}
    </>
  );
  return (
    <li class="known-world">
      {state === 'member' || state === 'waiting' ? (
        <a class="button world" href={addressOf(known.id, known.player)}>
          {label}
        </a>
      ) : (
        <span class="world closed">{label}</span>
      )}
      <ForgetButton known={known} onDone={followAddress} />
    </li>
  );
}

function NewWorld({ hasWorlds }: { hasWorlds: boolean }): VNode {
  const options = useRef<HTMLDetailsElement>(null);
  // Opens the folded section round an invalid field, since a browser cannot point out a field that is hidden.
  const unfold = ({ target }: Event): void =>
    void (options.current?.contains(target as Node) && options.current.setAttribute('open', ''));
  const [name, setName] = useState('The Old Dig');
  const create = onSubmit(({ difficulty, maxPlayers }) =>
    createWorld(name, { difficulty: difficulty, maxPlayers: Number(maxPlayers) }),
  );
  return (
    <form onSubmit={create} onInvalidCapture={unfold}>
      {hasWorlds && <h2>A new world</h2>}
      <PlayerNameField />
      <button type="submit" class="primary">
        Start digging
      </button>
      <details ref={options}>
        <summary>Options</summary>
        <NameField label="World name" value={name} maxLength={MAX_WORLD_NAME_LENGTH} onInput={setName} />
        <label class="field">
          Difficulty
          <select name="difficulty">
            {serverInfo.value?.difficulties.map((each) => (
              <option key={each} selected={each === 'normal'}>
                {each}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          Most players
          <select name="maxPlayers">
            {CREW_SIZES.map((each) => (
              <option key={each} selected={each === DEFAULT_CREW}>
                {each}
              </option>
            ))}
          </select>
        </label>
      </details>
    </form>
  );
}

function MissingWorld({ isOpen }: { isOpen: boolean }): VNode {
  const otherName = OTHER_LOOPBACK[location.hostname];
  return (
    <details open={isOpen}>
      <summary>Played here before?</summary>
      <p>Your personal link brings your player here, even if it was made for another address of this server.</p>
      <PasteLink />
      {otherName && (
        <p>
          Worlds that you played at <a href={server.url.replace(location.hostname, otherName)}>{otherName}</a> are
          listed there.
        </p>
      )}
    </details>
  );
}

function Mods(): VNode | null {
  const names = serverInfo.value?.mods.map(({ name, version }) => (version ? `${name} ${version}` : name)) ?? [];
  return names.length === 0 ? null : <p>Mods on this server: {names.join(', ')}</p>;
}

export function Start({ players, warning }: ScreenOf<'start'>): VNode {
  const mayCreate = serverInfo.value?.mayCreate;
  return (
    <>
      {warning && (
        <p class="warning" role="alert">
          {warning}
        </p>
      )}
      {players.length > 0 && (
        <>
          <h2>Your worlds</h2>
          <ul class="stack">
            {players.map((known) => (
              <KnownWorld key={known.id + known.key} known={known} />
            ))}
          </ul>
        </>
      )}
      <SharedRunNote />
      {mayCreate ? (
        <NewWorld hasWorlds={players.length > 0} />
      ) : (
        <p>
          To join a world, open an invite link from a friend. To create one, open the host link. The host gets it with
          the command <code>deepwick host-link</code>.
        </p>
      )}
      <Mods />
      <MissingWorld isOpen={!mayCreate && players.length === 0} />
    </>
  );
}
