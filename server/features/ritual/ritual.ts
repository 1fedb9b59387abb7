// The ritual, by which a crew votes to refill some of its tunnels with fresh rock.

import type { Vote } from '../../../shared/features/ritual/state.ts';
import { ritualTerms } from '../../../shared/features/ritual/terms.ts';
import { CAMP_HAVEN, havenAt } from '../../../shared/features/travel/havens.ts';
import { shortfall } from '../../../shared/game/costs.ts';
import type { Player } from '../../../shared/game/player.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { NEIGHBOURS, rowOf, type Tile } from '../../../shared/hex/tile.ts';
import { TileSet } from '../../../shared/hex/tile-set.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { SLICE, type SlicedJob } from '../../../shared/sliced-job.ts';
import type { Inventory } from '../../../shared/state/codecs.ts';
import { announce } from '../../world/changes.ts';
import { payFrom } from '../../world/items.ts';
import { writeInJournal } from '../../world/journal.ts';
import { takingPart } from '../../world/taking-part.ts';
import { floodFromSurface } from '../../world/terrain/connectivity.ts';
import { spareCorridors } from '../../world/terrain/fill-plan.ts';
import type { Ritual } from '../../world/terrain/upheaval.ts';
import type { World } from '../../world/world.ts';

export function proposeRitual(world: World, player: Player, { bias }: ActionOf<'proposeRitual'>): Refusal | undefined {
  const { cost, fromRow, toRow } = ritualTerms(world, bias);
  if (havenAt(world, player) !== CAMP_HAVEN) return { reason: 'not-at-camp' };
  if (world.status.vote !== null) return { reason: 'vote-under-way' };
  const missing = shortfall(cost, [player.bag, world.stash]);
  if (missing !== undefined) return { reason: 'missing', items: missing };
  const untilTick = world.tick + ticksIn(world.catalog.balance.ritual.voteSeconds);
  world.status.vote = {
    proposer: player.id,
    bias: bias + 0,
    fromRow,
    toRow,
    yes: [player.id],
    no: [],
    needed: 1,
    untilTick,
  };
  writeInJournal(world, player, 'proposedRitual');
}

export function castVote(world: World, player: Player, { yes }: ActionOf<'vote'>): Refusal | undefined {
  const { vote } = world.status;
  if (vote === null || vote.yes.includes(player.id) || vote.no.includes(player.id)) return { reason: 'not-needed' };
  world.status.vote = yes ? { ...vote, yes: [...vote.yes, player.id] } : { ...vote, no: [...vote.no, player.id] };
}

/**
 * Starts the ritual once a majority of the active and voting players is for it. A no stays when its voter leaves, but a
 * yes does not, so removing a player withdraws it. The offering is taken only as the ritual takes effect.
 */
export function countVotes(world: World): void {
  const { vote } = world.status;
  if (vote === null || world.upheaval !== null) return;
  const yes = vote.yes.filter((id) => world.crew.has(id));
  const voters = new Set([...yes, ...vote.no, ...takingPart(world).map(({ id }) => id)]).size;
  const needed = Math.floor(voters / 2) + 1;
  if (needed !== vote.needed) world.status.vote = { ...vote, needed };
  const isCarried = yes.length >= needed;
  const isOutvoted = vote.no.length > 0 && vote.no.length >= voters / 2;
  if (!isCarried && !isOutvoted && world.tick < vote.untilTick) return;
  world.status.vote = null;
  if (!isCarried) announce(world, { type: 'ritualDeclined', why: isOutvoted ? 'outvoted' : 'timed-out' });
  else world.upheaval = { kind: 'ritual', vote };
}

/** The open tiles outside these rows, and a way to daylight from each stretch of them and from all that is protected. */
function* tilesSpared(world: World, { fromRow, toRow }: Vote, protectedTiles: Tile[]): SlicedJob<TileSet> {
  const spared = new TileSet();
  const stretches: Tile[] = [];
  const isSpared = (tile: Tile): boolean => world.connected.has(tile) && (rowOf(tile) < fromRow || rowOf(tile) > toRow);
  let visited = 0;
  for (const start of world.connected.toArray()) {
    if (++visited % SLICE === 0) yield;
    if (!isSpared(start) || !spared.add(start)) continue;
    let top = start;
    for (const pending = [start]; pending.length > 0; ) {
      const tile = pending.pop() as Tile;
      top = Math.min(top, tile);
      for (const step of NEIGHBOURS) if (isSpared(tile + step) && spared.add(tile + step)) pending.push(tile + step);
      if (++visited % SLICE === 0) yield;
    }
    stretches.push(top);
  }
  const { connected: kept } = yield* floodFromSurface(spared);
  yield* spareCorridors(world.connected, kept, [...stretches, ...protectedTiles]);
  for (const tile of kept.toArray()) {
    spared.add(tile);
    if (++visited % (4 * SLICE) === 0) yield;
  }
  return spared;
}

function pursesFor(world: World, { proposer }: Vote): Inventory[] {
  return [world.players.editById(proposer)?.bag ?? new Map(), world.stash];
}

export function* planRitual(world: World, { vote }: Ritual, protectedTiles: Tile[]): SlicedJob<TileSet | undefined> {
  if (shortfall(ritualTerms(world, vote.bias).cost, pursesFor(world, vote)) === undefined)
    return yield* tilesSpared(world, vote, protectedTiles);
  announce(world, { type: 'ritualDeclined', why: 'no-offering' });
}

export function endRitual(world: World, { vote }: Ritual): void {
  const { cost, potency } = ritualTerms(world, vote.bias);
  payFrom(world, pursesFor(world, vote), cost);
  world.terrain.setRituals(world.terrain.rituals + potency);
  announce(world, { type: 'ritualHeld' });
}
