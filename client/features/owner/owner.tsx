import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { hasCaveIns, type WorldOptions } from '../../../shared/game/status.ts';
import { callApi } from '../../../shared/protocol/api-client.ts';
import { MAX_WORLD_NAME_LENGTH } from '../../../shared/protocol/limits.ts';
import { server, serverInfo } from '../../engine/net/server.ts';
import { Confirm, onSubmit, useCalls } from '../../engine/ui/widgets.tsx';
import { CREW_SIZES, NameField } from '../crew/fields.tsx';
import type { MemberList } from '../crew/member-list.ts';
import { Backups } from './backups.tsx';

function Rename({ memberList }: { memberList: MemberList }): VNode {
  const [typed, setTyped] = useState<string>();
  const [run, status] = useCalls();
  const name = typed ?? memberList.listing?.name ?? '';
  const rename = (): Promise<void> =>
    run(() => memberList.call('owner/rename', { name }).then(() => setTyped(undefined)), 'The world has its new name.');
  return (
    <form onSubmit={onSubmit(rename)}>
      <NameField label="World name" value={name} maxLength={MAX_WORLD_NAME_LENGTH} onInput={setTyped} />
      {name !== memberList.listing?.name && <button type="submit">Rename</button>}
      {status}
    </form>
  );
}

function Options({
  options,
  choose,
}: {
  options: WorldOptions;
  choose(choice: Partial<WorldOptions>): unknown;
}): VNode {
  return (
    <>
      <label class="field">
        Difficulty
        <select value={options.difficulty} onChange={(event) => choose({ difficulty: event.currentTarget.value })}>
          {serverInfo.value?.difficulties.map((each) => (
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
    </>
  );
}

interface OwnerControlsProps {
  memberList: MemberList;
  /** Known only from inside the world. */
  options?: WorldOptions;
  /** Called after a rollback, a new generation, a reset or a deletion. */
  onRewritten(): unknown;
}

export function OwnerControls({ memberList, options, onRewritten }: OwnerControlsProps): VNode {
  const [run, status] = useCalls();
  const order = (route: 'owner/new-generation' | 'owner/reset' | 'owner/delete'): Promise<void> =>
    run(() => callApi(server, route, memberList.me).then(onRewritten));
  return (
    <>
      <h3>Your world</h3>
      <Rename memberList={memberList} />
      {options && (
        <Options
          options={options}
          choose={(choice) => run(() => memberList.call('owner/options', { options: choice }))}
        />
      )}
      <Backups memberList={memberList} onDone={onRewritten} />
      <div class="row">
        <Confirm
          label="Renew the invite"
          question="The old link stops working. Members stay."
          onYes={() => run(() => memberList.call('owner/renew-invite', {}), 'The invite is new.')}
        />
        {options && (
          <Confirm
            label="Begin a generation"
            question="The tunnels collapse. Bags, stash and lanterns stay."
            onYes={() => order('owner/new-generation')}
          />
        )}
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
