import type { ServerEnemy } from '../../shared/features/enemies/state.ts';
import type { ServerGravestone } from '../../shared/features/falling/state.ts';
import type { BlowLanded } from '../../shared/features/health/messages.ts';
import type { Player } from '../../shared/game/player.ts';
import type { Chunk } from '../../shared/hex/chunk.ts';
import type { Tile } from '../../shared/hex/tile.ts';
import type { CrewEvent, PrivateEvent } from '../../shared/protocol/events.ts';
import type { JournalNote } from '../../shared/protocol/journal.ts';
import type { Inventory } from '../../shared/state/codecs.ts';

/**
 * What changed since `clearChanges`, for whoever shows the world. Players and other small state are not listed: compare
 * those.
 */
export class Changes {
  /** May name a tile more than once. */
  readonly tiles: Tile[] = [];
  /** Chunks in which any tile may have changed. */
  readonly chunks: Chunk[] = [];
  /** Tiles on which a fixture came, went or changed. */
  readonly fixtures: Tile[] = [];
  /** Gravestones that were raised or collected. */
  readonly graves: ServerGravestone[] = [];
  /** Enemies that came, went, were hurt or changed course. */
  readonly enemies: ServerEnemy[] = [];
  /** The inventories whose items changed, and the `picks` whose durability did. */
  readonly inventories = new Set<Inventory>();
  /** For the host: who went down, to what, and how far behind the World their screen was. */
  readonly downs: { player: number; cause: string; lagMs: number }[] = [];
  readonly crewEvents: CrewEvent[] = [];
  readonly privateEvents: { player: number; event: PrivateEvent | BlowLanded }[] = [];
}

/** What changed since the last save, besides the `CoreState`. */
export class Unsaved {
  genesis = true;
  /** Chunks whose tiles or fixtures changed. */
  readonly chunks = new Set<Chunk>();
  /** Offline players who changed. Those online are always saved. */
  readonly players = new Set<number>();
  readonly graves = new Set<number>();
  /** By player, act and item. */
  readonly journal = new Map<string, JournalNote>();
}

export function tell({ changes }: { changes: Changes }, player: Player, event: PrivateEvent | BlowLanded): void {
  changes.privateEvents.push({ player: player.id, event });
}

export function announce({ changes }: { changes: Changes }, event: CrewEvent): void {
  changes.crewEvents.push(event);
}

/** Call once the changes have been shown, after each step or upheaval. */
export function clearChanges({ changes }: { changes: Changes }): void {
  for (const list of Object.values(changes)) {
    if (list.length > 0) list.length = 0;
    else if (list.size > 0) list.clear();
  }
}
