import { CAMP_HAVEN, havenAt } from '../../../shared/features/travel/havens.ts';
import { shortfall } from '../../../shared/game/costs.ts';
import type { Player } from '../../../shared/game/player.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { lerp } from '../../../shared/hex/plane.ts';
import { rowOf } from '../../../shared/hex/tile.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { roll } from '../../../shared/worldgen/random.ts';
import { announce } from '../../world/changes.ts';
import { protectedTiles, writeFill } from '../../world/fill.ts';
import { type Eagerness, planFill } from '../../world/fill-plan.ts';
import { payFrom } from '../../world/items.ts';
import type { Work } from '../../world/work.ts';
import type { World } from '../../world/world.ts';

export interface Ritual {
  kind: 'ritual';
  seed: number;
  bias: number;
  proposer: number;
}

const RITUAL_SALT = 41;

export function proposeRitual(world: World, player: Player, { bias }: ActionOf<'proposeRitual'>): Refusal | undefined {
  const { offering, voteSeconds } = world.catalog.balance.ritual;
  if (havenAt(world, player) !== CAMP_HAVEN) return { reason: 'not-at-camp' };
  if (world.status.vote !== null) return { reason: 'vote-under-way' };
  const missing = shortfall(offering, [player.bag, world.stash]);
  if (missing !== undefined) return { reason: 'missing', items: missing };
  const untilTick = world.tick + ticksIn(voteSeconds);
  world.status.vote = { proposer: player.id, bias: bias + 0, yes: [player.id], no: [], untilTick };
}

export function castVote(world: World, player: Player, { yes }: ActionOf<'vote'>): Refusal | undefined {
  const { vote } = world.status;
  if (vote === null || vote.yes.includes(player.id) || vote.no.includes(player.id)) return { reason: 'not-needed' };
  (yes ? vote.yes : vote.no).push(player.id);
}

/** A majority of those online sets the ritual off. The offering is taken only as it takes effect. */
export function countVotes(world: World): void {
  const { vote } = world.status;
  if (vote === null || world.upheaval !== null) return;
  const online = (voters: number[]): number => voters.filter((id) => world.crew.has(id)).length;
  const isCarried = online(vote.yes) > world.crew.size / 2;
  const isOutvoted = online(vote.no) >= world.crew.size / 2;
  if (!isCarried && !isOutvoted && world.tick < vote.untilTick) return;
  world.status.vote = null;
  if (!isCarried) announce(world, { type: 'ritualDeclined', why: isOutvoted ? 'outvoted' : 'timed-out' });
  else world.upheaval = { kind: 'ritual', seed: world.random.uint32(), bias: vote.bias, proposer: vote.proposer };
}

export function depthEagerness(bias: number, seed: number, deepestRow: number): Eagerness {
  return (tile) => {
    const depth = rowOf(tile) / Math.max(1, deepestRow);
    return lerp(roll(seed, RITUAL_SALT, tile), bias > 0 ? depth : 1 - depth, Math.abs(bias));
  };
}

export function* holdRitual(world: World, { seed, bias, proposer }: Ritual): Work<void> {
  const { offering, restoredShare } = world.catalog.balance.ritual;
  const purses = [world.players.get(proposer)?.bag ?? new Map(), world.stash];
  if (shortfall(offering, purses) !== undefined) {
    announce(world, { type: 'ritualDeclined', why: 'no-offering' });
    return;
  }
  const count = Math.round(world.connected.size * restoredShare);
  const eagerness = depthEagerness(bias, seed, rowOf(world.status.digFront));
  yield* writeFill(world, yield* planFill(world.connected, count, eagerness, protectedTiles(world)));
  payFrom(world, purses, offering);
  world.unsaved.players.add(proposer);
  world.terrain.setRituals(world.terrain.rituals + 1);
  announce(world, { type: 'ritualHeld' });
}
