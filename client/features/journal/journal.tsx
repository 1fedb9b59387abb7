import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Catalog, itemName } from '../../../shared/content/catalog.ts';
import type { Backup } from '../../../shared/protocol/api.ts';
import { callApi } from '../../../shared/protocol/api-client.ts';
import { type Journal, type JournalEntry, MACHINE } from '../../../shared/protocol/journal.ts';
import { crewColour } from '../../engine/art/colour.ts';
import { server } from '../../engine/net/server.ts';
import { useCalls } from '../../engine/ui/widgets.tsx';
import type { MemberList } from '../crew/member-list.ts';
import { clockTime, RollBack } from '../owner/backups.tsx';

const PAGE_LINES = 10;

const WORDS: Record<JournalEntry['act'], (count: number, item: string) => string> = {
  took: (count, item) => `took ${count} ${item} from the stash`,
  spent: (count, item) => `spent ${count} ${item} from the stash`,
  tookUp: (count, item) => `took up ${count} ${item}`,
  proposedRitual: (count) => (count === 1 ? 'proposed a ritual' : `proposed ${count} rituals`),
};

interface JournalProps {
  memberList: MemberList;
  catalog: Catalog;
  onRolledBack(): unknown;
}

/** For the owner and moderators: who used the stash, took up a building or proposed a ritual. The owner can undo it. */
export function JournalView({ memberList, catalog, onRolledBack }: JournalProps): VNode {
  const [journals, setJournals] = useState<Journal[]>();
  const [backups, setBackups] = useState<Backup[]>([]);
  const [shown, setShown] = useState(PAGE_LINES);
  const [run, status] = useCalls();
  async function read(): Promise<void> {
    const reply = await callApi(server, 'owner/journal', memberList.me);
    setBackups(memberList.own?.role === 'owner' ? (await callApi(server, 'owner/backups', memberList.me)).backups : []);
    setJournals(reply.journals);
  }
  const lines = (journals ?? [])
    .flatMap(({ player, name, entries }) => entries.map((entry) => ({ player, name, ...entry })))
    .sort((a, b) => b.atMs - a.atMs);
  return (
    <>
      <h3>Who took what</h3>
      <div class="row">
        <button type="button" onClick={() => run(read)}>
          {journals ? 'Refresh the journal' : 'Show the journal'}
        </button>
      </div>
      {status}
      {journals?.length === 0 && (
        <small>Nobody has taken from the stash or spent it, taken up a building or proposed a ritual.</small>
      )}
      <ul class="stack">
        {lines.slice(0, shown).map(({ player, name, act, item, count, atMs, isTimeKnown, backup }) => {
          const before = backups.find(({ id }) => id === backup);
          return (
            <li key={[player, act, item, atMs].join()} class="row member">
              <div>
                <b style={player === MACHINE ? undefined : { color: crewColour(player) }}>
                  <bdi>{player === MACHINE ? 'A machine' : name}</bdi>
                </b>{' '}
                {WORDS[act](count, itemName(catalog, item))}
                <br />
                <small>
                  {clockTime(atMs)}
                  {isTimeKnown ? '' : ' or earlier'}
                </small>
              </div>
              {before && <RollBack memberList={memberList} backup={before} onDone={onRolledBack} />}
            </li>
          );
        })}
      </ul>
      {lines.length > shown && (
        <button type="button" onClick={() => setShown(shown * 3)}>
          Show earlier
        </button>
      )}
    </>
  );
}
