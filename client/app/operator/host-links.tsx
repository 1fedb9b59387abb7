import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import {
  DEFAULT_WORLDS_PER_HOST_LINK,
  MAX_WORLD_NAME_LENGTH,
  MAX_WORLDS_PER_HOST_LINK,
} from '../../../shared/protocol/limits.ts';
import { makeLink } from '../../../shared/protocol/links.ts';
import type { HostLink, ServerStatus } from '../../../shared/protocol/operator.ts';
import { counted } from '../../../shared/wording.ts';
import { server } from '../../engine/net/server.ts';
import { Confirm, CopyField, onSubmit, useCalls } from '../../engine/ui/widgets.tsx';
import { call } from './watch.ts';

interface RowProps {
  link: HostLink;
  /** Set only while the link is shown. */
  pageUrl?: string;
  onToggle(): void;
  onRevoke(): unknown;
}

function HostLinkRow({ link: { name, key, worlds, maxWorlds }, pageUrl, onToggle, onRevoke }: RowProps): VNode {
  return (
    <li class="row">
      <div>
        <b>{maxWorlds === null ? 'Your own' : name}</b>
        <small>{maxWorlds === null ? counted(worlds, 'world') : `${worlds} of ${counted(maxWorlds, 'world')}`}</small>
      </div>
      <button type="button" onClick={onToggle}>
        {pageUrl === undefined ? 'Show' : 'Hide'}
      </button>
      <Confirm
        label={maxWorlds === null ? 'Replace' : 'Revoke'}
        question="The link stops working. Its worlds stay."
        onYes={onRevoke}
      />
      {pageUrl !== undefined && <CopyField label="Host link" text={makeLink(pageUrl, { host: key })} />}
    </li>
  );
}

export function HostLinks({ publicUrl, worlds, otherWorlds }: ServerStatus): VNode {
  const [links, setLinks] = useState<HostLink[]>([]);
  const [shown, setShown] = useState<string>();
  const [typedName, setTypedName] = useState('');
  const [run, outcome] = useCalls();
  const reload = async (): Promise<void> => setLinks((await call('host-links', {})).hostLinks);
  useEffect(() => void run(reload), [worlds.length + otherWorlds.length]);
  const add = async (maxWorlds: number): Promise<void> => {
    await call('add-host-link', { name: typedName, maxWorlds });
    setShown(typedName.trim());
    setTypedName('');
    await reload();
  };
  return (
    <form class="card host-links" onSubmit={onSubmit(({ maxWorlds }) => run(() => add(Number(maxWorlds))))}>
      <h2>Host links</h2>
      <small>Whoever opens one can create worlds, up to the number that you give it.</small>
      <ul>
        {links.map((link) => (
          <HostLinkRow
            key={link.name}
            link={link}
            pageUrl={shown === link.name ? (publicUrl ?? server.url) : undefined}
            onToggle={() => setShown(shown === link.name ? undefined : link.name)}
            onRevoke={() => run(() => call('revoke-host-link', { name: link.name }).then(reload))}
          />
        ))}
      </ul>
      <div class="copy">
        <input
          aria-label="Who the link is for"
          placeholder="Who it is for"
          value={typedName}
          maxLength={MAX_WORLD_NAME_LENGTH}
          required
          onInput={(event) => setTypedName(event.currentTarget.value)}
        />
        <input
          type="number"
          name="maxWorlds"
          aria-label="Most worlds"
          title="Most worlds"
          defaultValue={DEFAULT_WORLDS_PER_HOST_LINK}
          min={1}
          max={MAX_WORLDS_PER_HOST_LINK}
          required
        />
        <button type="submit">Add</button>
      </div>
      {outcome}
    </form>
  );
}
