import { peopleIn } from '../../../shared/features/companions/state.ts';
import { isWithinWarning, type Warning, warningOf } from '../../../shared/features/enemies/warnings.ts';
import type { Player } from '../../../shared/game/player.ts';
import { TICK_MS } from '../../../shared/game/time.ts';
import { HEADINGS } from '../../../shared/hex/plane.ts';
import { STILL } from '../../../shared/protocol/input.ts';
import type { RoundTrips } from '../../recording/entries.ts';
import { ownTick } from '../../world/lag.ts';
import type { World } from '../../world/world.ts';

interface Spread {
  median: number;
  /** Nine in ten were no higher. */
  p90: number;
}

export interface PlayerFigures {
  player: number;
  name: string;
  /** Warnings that appeared on the ground under them, and how many of those they got out of by setting off or swerving. */
  warnings: number;
  reactions: number;
  /** Measured from when the player's own screen showed the warning until that swerve, so it leaves out their lag. */
  reactionMs: Spread | null;
  roundTripMs: Spread | null;
  /** `position` is in ticks from the start of the recording. */
  downs: { position: number; tick: number; cause: string; lagMs: number; roundTripMs: number | null }[];
}

interface Followed extends Pick<PlayerFigures, 'name' | 'warnings' | 'downs'> {
  reactionsMs: number[];
  roundTripsMs: number[];
  move: number;
  warned?: { warning: Warning; sinceTick: number; untilTick: number; swervedAtTick?: number };
}

/** Setting off, or a turn of 45 degrees or more. */
function isSwerve(from: number, to: number): boolean {
  if (from === STILL || to === STILL) return to !== STILL;
  const turn = Math.abs(to - from);
  return Math.min(turn, HEADINGS - turn) >= HEADINGS / 8;
}

function spreadOf(values: readonly number[]): Spread | null {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1];
  return sorted.length === 0 ? null : { median: at(0.5), p90: at(0.9) };
}

/** Follows each player of a replay, for their `PlayerFigures`. */
export class PlayerTally {
  private readonly players = new Map<number, Followed>();

  /** Call after each step, while its changes are still there. */
  watch(world: World, position: number): void {
    for (const player of peopleIn(world.crew)) this.noteReaction(world, player);
    for (const enemy of new Set(world.changes.enemies)) {
      const warning = enemy.since === world.tick ? warningOf(enemy) : undefined;
      for (const player of warning?.isHarmful ? peopleIn(world.crew) : []) {
        const followed = this.follow(player);
        if (!warning || followed.warned || player.hp === 0 || player.isAway || !isWithinWarning(warning, player))
          continue;
        followed.warnings++;
        followed.warned = { warning, sinceTick: world.tick, untilTick: enemy.until };
      }
    }
    for (const { player, cause, lagMs } of world.changes.downs) {
      const followed = this.players.get(player);
      followed?.downs.push({
        position,
        tick: world.tick,
        cause,
        lagMs,
        roundTripMs: followed.roundTripsMs.at(-1) ?? null,
      });
    }
  }

  noteRoundTrips(roundTrips: RoundTrips): void {
    for (const [player, ms] of roundTrips) this.players.get(player)?.roundTripsMs.push(ms);
  }

  /** Call when another World is loaded, whose ticks may be earlier. */
  forgetWarnings(): void {
    for (const followed of this.players.values()) followed.warned = undefined;
  }

  figures(): PlayerFigures[] {
    return [...this.players].map(([player, { name, warnings, reactionsMs, roundTripsMs, downs }]) => ({
      player,
      name,
      warnings,
      reactions: reactionsMs.length,
      reactionMs: spreadOf(reactionsMs),
      roundTripMs: spreadOf(roundTripsMs),
      downs,
    }));
  }

  private follow({ id, name, move }: Player): Followed {
    let followed = this.players.get(id);
    if (followed === undefined) {
      followed = { name, move, warnings: 0, downs: [], reactionsMs: [], roundTripsMs: [] };
      this.players.set(id, followed);
    }
    return followed;
  }

  private noteReaction(world: World, player: Player): void {
    const followed = this.follow(player);
    const { warned } = followed;
    const hasSwerved = isSwerve(followed.move, player.move);
    followed.move = player.move;
    if (warned === undefined) return;
    const seenTick = ownTick(world, player);
    if (hasSwerved && seenTick > warned.sinceTick) warned.swervedAtTick = seenTick;
    if (seenTick <= warned.untilTick && isWithinWarning(warned.warning, player)) return;
    if (seenTick <= warned.untilTick && warned.swervedAtTick !== undefined)
      followed.reactionsMs.push((warned.swervedAtTick - warned.sinceTick) * TICK_MS);
    followed.warned = undefined;
  }
}
