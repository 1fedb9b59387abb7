import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { MAX_CHAT_LENGTH } from '../../../shared/protocol/limits.ts';
import type { ServerStatus } from '../../../shared/protocol/operator.ts';
import { describeRefusal } from '../../../shared/protocol/refusal-words.ts';
import { ago, counted, roughly } from '../../../shared/wording.ts';
import icon from '../../engine/art/icon.svg';
import { onSubmit, useCalls } from '../../engine/ui/widgets.tsx';
import { HostLinks } from './host-links.tsx';
import { act, call, signOut, status, trouble } from './watch.ts';
import { WorldCard } from './world-card.tsx';

function Announce(): VNode {
  const [text, setText] = useState('');
  const [told, setTold] = useState('');
  const [run, outcome] = useCalls();
  const send = async (): Promise<void> => {
    setTold('');
    // Clear the field at once, so that the text cannot be sent twice while the reply is slow.
    setText('');
    const { players, worlds } = await call('announce', { text }).catch((error) => {
      setText(text);
      throw error;
    });
    setTold(`Told ${counted(players, 'player')} in ${counted(worlds, 'world')}.`);
  };
  return (
    <form class="card" onSubmit={onSubmit(() => run(send))}>
      <h2>Tell everyone</h2>
      <div class="copy">
        <input
          aria-label="Announcement"
          placeholder="Restarting at nine"
          value={text}
          maxLength={MAX_CHAT_LENGTH}
          required
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit" class="primary">
          Announce
        </button>
      </div>
      {told && <p role="status">{told}</p>}
      {outcome}
    </form>
  );
}

function PublicAddress({ publicUrl }: Pick<ServerStatus, 'publicUrl'>): VNode {
  const [typed, setTyped] = useState<string>();
  const [run, outcome] = useCalls();
  const url = typed ?? publicUrl ?? '';
  const save = async (): Promise<void> => {
    await act('public-url', { url: url.trim() || null });
    setTyped(undefined);
  };
  return (
    <form class="card" onSubmit={onSubmit(() => run(save, 'Saved.'))}>
      <h2>Public address</h2>
      <small>Invites and host links start with it.</small>
      <div class="copy">
        <input
          type="url"
          aria-label="Public address"
          placeholder="https://"
          value={url}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit">Save</button>
      </div>
      {outcome}
    </form>
  );
}

function Refusals({ refusals, nowMs }: ServerStatus): VNode {
  return (
    <section class="card">
      <h2>Latest refusals</h2>
      {refusals.length === 0 && <small>None since the server started.</small>}
      <ul>
        {refusals.map((last) => (
          <li key={last.reason} class="row">
            <div>
              {describeRefusal(last)}
              <small>
                {last.reason}
                {last.count > 1 && `, the last of ${last.count}`}
                {last.address && `, from ${last.address}`}
              </small>
            </div>
            <small>{ago(last.atMs, nowMs)}</small>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Overview(now: ServerStatus): VNode {
  const { worlds, otherWorlds, stopsAtMs, nowMs, publicUrl } = now;
  const all = [...worlds, ...otherWorlds];
  const online = worlds.reduce((sum, { players }) => sum + players.length, 0);
  return (
    <>
      <p class="summary">
        {counted(online, 'player')} online. {worlds.length} of {counted(all.length, 'world')} running.
      </p>
      {stopsAtMs !== null && <p class="warning">The server stops in {roughly((stopsAtMs - nowMs) / 1000)}.</p>}
      <div class="columns">
        <div class="cards">
          {all.map((world) => (
            <WorldCard key={world.id} world={world} nowMs={nowMs} publicUrl={publicUrl} />
          ))}
          {all.length === 0 && <p class="card">There are no worlds yet.</p>}
        </div>
        <div class="cards tools">
          <Announce />
          <PublicAddress publicUrl={publicUrl} />
          <HostLinks {...now} />
          <Refusals {...now} />
        </div>
      </div>
      <small>
        Deepwick {now.version}, build {now.build}
      </small>
    </>
  );
}

export function OperatorPage(): VNode {
  const [now, problem] = [status.value, trouble.value];
  return (
    <main class="operator">
      <header>
        <img src={icon} alt="" />
        <h1>Your server</h1>
        {now && (
          <button type="button" onClick={signOut}>
            Sign out
          </button>
        )}
      </header>
      {problem && (
        <p class="card warning" role="alert">
          {problem.message} {problem.isPassing && 'Trying again…'}
        </p>
      )}
      {now ? <Overview {...now} /> : !problem && <p class="waiting">Reaching the server…</p>}
    </main>
  );
}
