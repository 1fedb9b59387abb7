import type { Player } from '../../shared/game/player.ts';
import { type JournalNote, MACHINE } from '../../shared/protocol/journal.ts';
import type { Unsaved } from './changes.ts';

/** Notes an act for the next save. The journal is no part of the World, so a rollback leaves it whole. */
export function writeInJournal(
  { unsaved }: { unsaved: Unsaved },
  by: Pick<Player, 'id' | 'name'> | undefined,
  act: JournalNote['act'],
  item = '',
  count = 1,
): void {
  const { id: player, name } = by ?? { id: MACHINE, name: '' };
  const key = `${player} ${act} ${item}`;
  unsaved.journal.set(key, { player, name, act, item, count: count + (unsaved.journal.get(key)?.count ?? 0) });
}

/** Gives what was noted since the last call. */
export function takeJournalNotes({ unsaved }: { unsaved: Unsaved }): JournalNote[] {
  const notes = [...unsaved.journal.values()];
  unsaved.journal.clear();
  return notes;
}
