import {
  type Journal,
  type JournalEntry,
  MAX_JOURNAL_ENTRIES,
  MAX_JOURNALS,
} from '../../../shared/features/journal/state.ts';
import type { Player } from '../../../shared/game/player.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import type { World } from '../../world/world.ts';

/** Like acts within this are one entry, so that repeating a harmless one does not push out the others. */
const SUMMED_TICKS = 10 * 60 * TICKS_PER_SECOND;

const lastTickOf = ({ entries }: Journal): number => entries[entries.length - 1].tick;

function dropStalest({ journals, unsaved }: World): void {
  const [{ player }] = [...journals.values()].sort((a, b) => lastTickOf(a) - lastTickOf(b) || a.player - b.player);
  journals.delete(player);
  unsaved.journals.add(player);
}

export function writeInJournal(
  world: World,
  { id, name }: Player,
  act: JournalEntry['act'],
  item = '',
  count = 1,
): void {
  if (count === 0) return;
  const { journals, tick } = world;
  if (!journals.has(id) && journals.size >= MAX_JOURNALS) dropStalest(world);
  const entries = journals.get(id)?.entries ?? [];
  const like = entries.find(
    (entry) => entry.act === act && entry.item === item && tick - entry.fromTick < SUMMED_TICKS,
  );
  const entry = { act, item, count: count + (like?.count ?? 0), fromTick: like?.fromTick ?? tick, tick };
  journals.set(id, {
    player: id,
    name,
    entries: [...entries.filter((each) => each !== like), entry].slice(-MAX_JOURNAL_ENTRIES),
  });
  world.unsaved.journals.add(id);
}
