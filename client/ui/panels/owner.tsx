import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { DIFFICULTIES, hasCaveIns, MAX_CREW, type WorldOptions } from '../../../shared/game/view.ts';
import type { Backup } from '../../../shared/protocol/api.ts';
import { callApi } from '../../../shared/protocol/api-client.ts';
import { credentialsFor, server } from '../../net/entry.ts';
import type { Shell } from '../shell.ts';
import { Confirm, useCalls } from '../widgets.tsx';

const CREW_SIZES = [1, 2, 4, 8, 16, 32, MAX_CREW];

export function Backups({ world, onDone }: { world: string; onDone(): unknown }): VNode {
  const me = credentialsFor(world);
  const [backups, setBackups] = useState<Backup[]>();
  const [chosen, setChosen] = useState<number>();
  const [run, status] = useCalls();
  useEffect(() => void run(async () => setBackups((await callApi(server, 'owner/backups', me)).backups)), [world]);
  const rollBack = (): Promise<void> =>
    run(() => callApi(server, 'owner/rollback', { ...me, backup: chosen ?? backups?.[0].id ?? 0 }).then(onDone));
  return (
    <div class="row">
      {backups?.length === 0 && <small>There is no backup yet.</small>}
      {backups !== undefined && backups.length > 0 && (
        <>
          <select aria-label="Backup" onChange={(event) => setChosen(Number(event.currentTarget.value))}>
            {backups.map(({ id, atMs, reason, tilesDug }) => (
              <option key={id} value={id}>
                {new Date(atMs).toLocaleString()}, {tilesDug} dug
                {reason === 'scheduled' || reason === 'manual' ? '' : `, before a ${reason}`}
              </option>
            ))}
          </select>
          <Confirm label="Roll back" question="All since then is undone. A backup is made first." onYes={rollBack} />
        </>
      )}
      {status}
    </div>
  );
}

export function OwnerControls({ shell, onInviteRenewed }: { shell: Shell; onInviteRenewed(): Promise<void> }): VNode {
  const me = credentialsFor(shell.session.admission.world.id);
  const { options } = shell.view.status;
  const [run, status] = useCalls();
  const choose = (choice: Partial<WorldOptions>): Promise<void> =>
    run(() => callApi(server, 'owner/options', { ...me, options: choice }));
  const close = (): void => shell.open(undefined);
  const order = (route: 'owner/new-generation' | 'owner/reset' | 'owner/delete'): Promise<void> =>
    run(() => callApi(server, route, me).then(close));
  return (
    <>
      <h3>Your world</h3>
      <label class="field">
        Difficulty
        <select
          value={options.difficulty}
          onChange={(event) => choose({ difficulty: event.currentTarget.value as WorldOptions['difficulty'] })}
        >
          {DIFFICULTIES.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      </label>
      <label class="field">
        Cave-ins: shared lives, and a collapse when they run out
        <input
          type="checkbox"
          checked={hasCaveIns(options)}
          onChange={(event) => choose({ caveIns: event.currentTarget.checked })}
        />
      </label>
      <label class="field">
        Most players online
        <select
          value={options.maxPlayers}
          onChange={(event) => choose({ maxPlayers: Number(event.currentTarget.value) })}
        >
          {[...new Set([...CREW_SIZES, options.maxPlayers])].map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      </label>
      <Backups world={me.world} onDone={close} />
      <div class="row">
        <Confirm
          label="Renew the invite"
          question="The old link stops working. Members stay."
          onYes={() => run(() => callApi(server, 'owner/renew-invite', me).then(onInviteRenewed), 'The invite is new.')}
        />
        <Confirm
          label="Begin a generation"
          question="The tunnels collapse. Bags, stash and lanterns stay."
          onYes={() => order('owner/new-generation')}
        />
        <Confirm
          label="Reset the world"
          question="It starts again on a new seed, with nothing kept."
          onYes={() => order('owner/reset')}
        />
        <Confirm
          label="Delete the world"
          question="Only the host can bring it back, for 30 days."
          onYes={() => order('owner/delete')}
        />
      </div>
      {status}
    </>
  );
}
