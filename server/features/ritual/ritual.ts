import { shortfall } from '../../../shared/game/costs.ts';
import { CAMP_HAVEN, havenAt } from '../../../shared/game/places.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import type { ActionOf } from '../../../shared/protocol/actions.ts';
import type { Refusal } from '../../../shared/protocol/events.ts';
import { announce, type Player, type World } from '../../world/world.ts';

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
  if (!isCarried && online(vote.no) < world.crew.size / 2 && world.tick < vote.untilTick) return;
  world.status.vote = null;
  if (!isCarried) announce(world, { type: 'ritualDeclined' });
  else world.upheaval = { kind: 'ritual', seed: world.random.uint32(), bias: vote.bias, proposer: vote.proposer };
}
