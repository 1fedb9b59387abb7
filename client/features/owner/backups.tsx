import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Backup } from '../../../shared/protocol/api.ts';
import { callApi } from '../../../shared/protocol/api-client.ts';
import type { Refused } from '../../../shared/protocol/refusals.ts';
import { RECORDING_NOTE, recordingName } from '../../../shared/wording.ts';
import { server } from '../../engine/net/server.ts';
import { download } from '../../engine/ui/download.ts';
import { Confirm, useCalls } from '../../engine/ui/widgets.tsx';
import type { MemberList } from '../crew/member-list.ts';

const BACKUP_NOTES: Record<Backup['reason'], string> = {
  scheduled: '',
  manual: ', made by hand',
  access: ', after a change of crew',
  collapse: ', before a collapse',
  ritual: ', before a ritual',
  reset: ', before a reset',
  rollback: ', before a rollback',
  deletion: ', before a deletion',
  upgrade: ', before an upgrade',
};

/** The journal and the backups show times alike, so that they can be compared. */
export function clockTime(atMs: number): string {
  const isThisYear = new Date(atMs).getFullYear() === new Date().getFullYear();
  return new Date(atMs).toLocaleString(undefined, {
    year: isThisYear ? undefined : 'numeric',
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
    second: '2-digit',
  });
}

const describe = ({ atMs, tilesDug, reason }: Backup): string =>
  `${clockTime(atMs)}, ${tilesDug} dug${BACKUP_NOTES[reason]}`;

interface RollBackProps {
  memberList: MemberList;
  backup: Backup;
  onDone(): unknown;
}

/** The button that rolls back to one backup. Its confirmation is reset if the backup changes. */
export function RollBack({ memberList, backup, onDone }: RollBackProps): VNode {
  const [run, status] = useCalls();
  return (
    <>
      <Confirm
        key={backup.id}
        label="Roll back"
        question={`Back to the backup of ${describe(backup)}? All play since then is undone. Members, settings and the journal stay, and a backup is made first.`}
        onYes={() => run(() => memberList.call('owner/rollback', { backup: backup.id }).then(onDone))}
      />
      {status}
    </>
  );
}

export function Backups({ memberList, onDone }: Omit<RollBackProps, 'backup'>): VNode {
  const [backups, setBackups] = useState<Backup[]>();
  // The chosen backup is set once, and then changed only by the owner, so that a newer one never replaces it unseen.
  const [chosen, setChosen] = useState<number>();
  const [trouble, setTrouble] = useState('');
  const [run, status] = useCalls();
  // Reload the backups with each new member list, which also comes after a restart of the server.
  useEffect(() => {
    callApi(server, 'owner/backups', memberList.me).then(
      (reply) => {
        setBackups(reply.backups);
        setChosen((earlier) => earlier ?? reply.backups.at(0)?.id);
        setTrouble('');
      },
      (error: Refused) => setTrouble(error.message),
    );
  }, [memberList.listing]);
  const downloadRecording = async (): Promise<void> =>
    download(
      new Blob([(await callApi(server, 'owner/recording', memberList.me)) as Uint8Array<ArrayBuffer>]),
      recordingName(memberList.me.world, Date.now()),
    );
  const backup = backups?.find(({ id }) => id === chosen);
  return (
    <>
      <div class="row">
        {trouble && <small class="warning">The backups cannot be listed. {trouble}</small>}
        {backups?.length === 0 && <small>There is no backup yet.</small>}
        {backups !== undefined && backups.length > 0 && (
          <select
            aria-label="Backup"
            value={backup?.id ?? ''}
            onChange={(event) => setChosen(Number(event.currentTarget.value))}
          >
            {backup === undefined && <option value="">That backup is gone: choose another</option>}
            {backups.map((each) => (
              <option key={each.id} value={each.id}>
                {describe(each)}
              </option>
            ))}
          </select>
        )}
        <button
          type="button"
          onClick={() => run(() => memberList.call('owner/back-up', {}), 'The world is backed up.')}
        >
          Back up now
        </button>
        <button type="button" onClick={() => run(downloadRecording, RECORDING_NOTE)}>
          Download the recording
        </button>
        {backup !== undefined && <RollBack memberList={memberList} backup={backup} onDone={onDone} />}
      </div>
      {status}
    </>
  );
}
