import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { DIFFICULTIES, type WorldOptions } from '../../shared/game/view.ts';
import { MAX_NAME_LENGTH, MAX_WORLD_NAME_LENGTH } from '../../shared/protocol/limits.ts';
import icon from '../art/icon.svg';
import {
  acceptInvite,
  acceptPass,
  createWorld,
  followAddress,
  goToStart,
  type Screen,
  serverInfo,
} from '../net/entry.ts';
import { forgetWorld, knownWorlds, playerName } from '../net/keyring.ts';
import { Backdrop } from './backdrop.tsx';
import { Backups } from './panels/owner.tsx';
import { Confirm, onSubmit, reloadOnce } from './widgets.tsx';

type Of<Name extends Screen['name']> = Extract<Screen, { name: Name }>;

export function Front({ children }: { children: ComponentChildren }): VNode {
  return (
    <main class="front">
      <Backdrop />
      <header>
        <img src={icon} alt="" />
        <h1>Deepwick</h1>
        <p>Dig deep together. Light the dark.</p>
      </header>
      <div class="card">{children}</div>
    </main>
  );
}

function NameField(): VNode {
  const onInput = (event: Event): void => {
    playerName.value = (event.target as HTMLInputElement).value;
  };
  return (
    <label class="field">
      Your name
      <input value={playerName.value} onInput={onInput} maxLength={MAX_NAME_LENGTH} pattern=".*\S.*" required />
    </label>
  );
}

function NewWorld(): VNode {
  const create = onSubmit(({ name, difficulty }) =>
    createWorld(name, { difficulty: difficulty as WorldOptions['difficulty'] }),
  );
  return (
    <form onSubmit={create}>
      <h2>A new world</h2>
      <NameField />
      <label class="field">
        World name
        <input name="name" defaultValue="The Old Dig" maxLength={MAX_WORLD_NAME_LENGTH} pattern=".*\S.*" required />
      </label>
      <label class="field">
        Difficulty
        <select name="difficulty">
          {DIFFICULTIES.map((each) => (
            <option key={each} selected={each === 'normal'}>
              {each}
            </option>
          ))}
        </select>
      </label>
      <button type="submit" class="primary">
        Start digging
      </button>
    </form>
  );
}

export function Start(): VNode {
  return (
    <>
      {knownWorlds.value.length > 0 && <h2>Your worlds</h2>}
      {knownWorlds.value.map(({ id, name, playerName: as }) => (
        <a class="button world" key={id} href={`#world=${id}`}>
          <b>{name}</b> <small>as {as}</small>
        </a>
      ))}
      {serverInfo.value?.mayCreate ? (
        <NewWorld />
      ) : (
        <p>
          To join a world, open an invite link from a friend. To create one, open the host link that this server printed
          when it started.
        </p>
      )}
    </>
  );
}

export function Invited({ world, worldName, invite }: Of<'invited'>): VNode {
  return (
    <form onSubmit={onSubmit(() => acceptInvite(world, worldName, invite))}>
      <h2>You are invited to {worldName}</h2>
      <NameField />
      <button type="submit" class="primary">
        Join the crew
      </button>
    </form>
  );
}

export function Pass({ world, pass }: Of<'pass'>): VNode {
  const known = knownWorlds.value.find(({ id }) => id === world);
  return (
    <form onSubmit={onSubmit(() => acceptPass(world, pass))}>
      <h2>A private link</h2>
      <p>It moves its player to this browser, once. Their old browser is signed out.</p>
      {known && <p class="warning">This browser plays {known.playerName} in that world now, and will forget them.</p>}
      <button type="submit" class="primary">
        Play here
      </button>
    </form>
  );
}

export function RefusedNotice({ refusal: { code, message }, world }: Of<'refused'>): VNode {
  const known = knownWorlds.value.find(({ id }) => id === world);
  useEffect(() => void (code === 'outdated' && reloadOnce()), [code]);
  const forget = (): Promise<void> => {
    forgetWorld(world ?? '');
    return goToStart();
  };
  return (
    <>
      <p role="alert">{message}</p>
      {code === 'outdated' && (
        <button type="button" class="primary" onClick={() => location.reload()}>
          Reload
        </button>
      )}
      {code === 'world-full' && (
        <button type="button" class="primary" onClick={followAddress}>
          Try again
        </button>
      )}
      {code === 'world-damaged' && known && <Backups world={known.id} onDone={followAddress} />}
      {code === 'bad-key' && known && (
        <Confirm label="Forget this world" question={`Remove ${known.name} from this browser?`} onYes={forget} />
      )}
      <button type="button" onClick={goToStart}>
        Back to the start page
      </button>
    </>
  );
}
