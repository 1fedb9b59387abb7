import type { CrewRecord, GameView } from '../../shared/game/view.ts';
import { Lantern } from '../../shared/zones/zone-grid.ts';
import type { Player, World } from './world.ts';

/** The World as one of its players would know it with no network between, for bots to play by. */
export function viewOf(world: World, me: Player): GameView {
  return Object.assign(Object.create(world) as World, { me });
}

export function crewRecord(world: World): CrewRecord {
  return {
    ...world.deeds,
    ticks: world.status.wonAtTick || world.tick,
    lanternsLit: world.lanterns.filter((state) => state === Lantern.lit).length,
    players: [...world.players.values()].map(({ name, deeds }) => ({ name, ...deeds })),
  };
}
