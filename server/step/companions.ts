import { COMPANIONS, peopleIn } from '../../shared/features/companions/state.ts';
import type { Player } from '../../shared/game/player.ts';
import { moveBeside } from '../world/placement.ts';
import { takingPart } from '../world/taking-part.ts';
import type { World } from '../world/world.ts';
import { join, leave, stashThingsOf } from './players.ts';

/**
 * Brings in the companions that are wanted, and sends the rest home. They are only ever there beside people, in places
 * that no person needs, and rest while no person takes part. One that is at home has left all its things in the stash.
 */
export function seatCompanions(world: World): void {
  const { companions, maxPlayers } = world.status.options;
  const people = peopleIn(world.crew);
  const wanted = Math.max(companions, Number(people.length === 1 && people[0].wantsCompanion));
  const seats = people.length === 0 ? 0 : Math.min(wanted, maxPlayers - people.length);
  const active = seats > 0 ? takingPart(world) : [];
  COMPANIONS.forEach(({ id, name }, index) => {
    if (index >= seats) sendHome(world, id);
    else (world.crew.get(id) ?? call(world, id, name, active[0] ?? people[0])).isAway = active.length === 0;
  });
}

function call(world: World, id: number, name: string, person: Player): Player {
  const companion = join(world, id, name);
  // Laying the wick would spend the crew's fuel, and choose its way.
  Object.assign(companion, { isCompanion: true, laysWick: false, errand: 'follow' });
  moveBeside(world, companion, person);
  return companion;
}

/**
 * Takes a companion out of the crew. It keeps its charms and deeds. A load, or a cut that pays late, can leave an
 * absent one holding items.
 */
function sendHome(world: World, id: number): void {
  leave(world, id);
  if (world.players.get(id)?.bag.size || world.gravesByOwner.has(id)) stashThingsOf(world, id);
}
