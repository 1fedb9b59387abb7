import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Catalog, itemName } from '../../../shared/content/catalog.ts';
import type { JournalEntry } from '../../../shared/features/journal/state.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import type { Replies } from '../../../shared/protocol/api.ts';
import { callApi } from '../../../shared/protocol/api-client.ts';
import { roughly } from '../../../shared/wording.ts';
import { crewColour } from '../../engine/art/colour.ts';
import type { Credentials } from '../../engine/net/keyring.ts';
import { server } from '../../engine/net/server.ts';
import { useCalls } from '../../engine/ui/widgets.tsx';

const PAGE_LINES = 20;

const WORDS: Record<JournalEntry['act'], (count: number, item: string) => string> = {
  took: (count, item) => `took ${count} ${item} from the stash`,
  tookUp: (count, item) => `took up ${count} ${item}`,
  proposedRitual: (count) => (count === 1 ? 'proposed a ritual' : `proposed ${count} rituals`),
};

/** For the owner and moderators: who took from the stash, took up a building or proposed a ritual. */
export function JournalView({ me, catalog }: { me: Credentials; catalog: Catalog }): VNode {
  const [{ tick, journals }, setRead] = useState<Partial<Replies['owner/journal']>>({});
  const [shown, setShown] = useState(PAGE_LINES);
  const [run, status] = useCalls();
  const lines = (journals ?? [])
    .flatMap(({ player, name, entries }) => entries.map((entry) => ({ player, name, ...entry })))
    .sort((a, b) => b.tick - a.tick);
  return (
    <>
      <h3>Who took what</h3>
      <div class="row">
        <button type="button" onClick={() => run(() => callApi(server, 'owner/journal', me).then(setRead))}>
          {journals ? 'Refresh the journal' : 'Show the journal'}
        </button>
      </div>
      {status}
      {journals?.length === 0 && (
        <small>Nobody has taken from the stash, taken up a building or proposed a ritual.</small>
      )}
      <ul class="stack">
        {lines.slice(0, shown).map(({ player, name, act, item, count, fromTick, tick: atTick }) => (
          <li key={[player, act, item, fromTick].join()}>
            <b style={{ color: crewColour(player) }}>
              <bdi>{name}</bdi>
            </b>{' '}
            {WORDS[act](count, itemName(catalog, item))}{' '}
            <small>{roughly(((tick ?? atTick) - atTick) / TICKS_PER_SECOND)} of play ago</small>
          </li>
        ))}
      </ul>
      {lines.length > shown && (
        <button type="button" onClick={() => setShown(shown * 3)}>
          Show earlier
        </button>
      )}
    </>
  );
}
