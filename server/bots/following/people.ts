import { peopleIn } from '../../../shared/features/companions/state.ts';
import type { Crewmate } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import { distance, distanceToTile, headingX, headingY, type Point } from '../../../shared/hex/plane.ts';
import {
  centreX,
  centreY,
  NO_TILE,
  offsetsWithin,
  stepsBetween,
  TILE_SIZE,
  type Tile,
  tileUnder,
} from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import type { BotBody } from '../bot-body.ts';

const SIGHT = 14 * TILE_SIZE;
/** A person who is down, with nobody standing this near, is fetched from any distance. */
const ABANDONED = 20 * TILE_SIZE;
/** A person is still at a job this long after their last blow, since they walk from tile to tile. */
const PAUSE_TICKS = ticksIn(3);
/** A companion leaves a person who has stood still this long for the next one. */
const IDLE_TICKS = ticksIn(40);
const IN_REACH = offsetsWithin(3);

/** The cosine of the angle between where a crewmate faces and a place. */
export function aimAt(mate: Crewmate, { x, y }: Point): number {
  const along = (x - mate.x) * headingX(mate.facing) + (y - mate.y) * headingY(mate.facing);
  return along / (distance(mate, { x, y }) || 1);
}

/** What a companion sees of the people: whom it follows, and what each of them is digging. */
export class People {
  /** Undefined while every person is away. */
  leader?: Crewmate;
  private readonly digs = new Map<number, { tile: Tile; tick: number }>();
  private stirred = { tile: NO_TILE, tick: 0 };

  constructor(private readonly bot: BotBody) {}

  /** Call in each tick. */
  look(): void {
    const { view, ticks } = this.bot;
    const people = peopleIn(view.crew).filter(({ isAway }) => !isAway);
    this.leader = this.choose(people);
    for (const [id, { tick }] of this.digs) if (ticks - tick > PAUSE_TICKS) this.digs.delete(id);
    for (const person of people) {
      const tile = person.use === Use.swing && distance(person, view.me) < SIGHT ? this.tileStruckBy(person) : NO_TILE;
      if (tile !== NO_TILE) this.digs.set(person.id, { tile, tick: ticks });
    }
  }

  follow(id: number): void {
    this.leader = this.bot.view.crew.get(id) ?? this.leader;
    this.stirred.tick = this.bot.ticks;
  }

  /** The tile that the leader has lately been digging, which may be open by now. */
  get leadersTile(): Tile {
    return (this.leader && this.digs.get(this.leader.id)?.tile) ?? NO_TILE;
  }

  isAnyoneDiggingNear(tile: Tile, steps: number): boolean {
    return [...this.digs.values()].some((dig) => stepsBetween(dig.tile, tile) <= steps);
  }

  private choose(people: Crewmate[]): Crewmate | undefined {
    const { view, ticks } = this.bot;
    const isAbandoned = (person: Crewmate): boolean =>
      person.hp === 0 &&
      ![...view.crew.values()].some(
        (mate) => mate.id !== view.me.id && mate.hp > 0 && distance(mate, person) < ABANDONED,
      );
    const present = people.find(({ id }) => id === this.leader?.id);
    if (present === undefined) return people.toSorted((a, b) => distance(a, view.me) - distance(b, view.me))[0];
    if (present.hp === 0) return present;
    const tile = tileUnder(present.x, present.y);
    if (tile !== this.stirred.tile || present.use !== Use.none) this.stirred = { tile, tick: ticks };
    const next =
      ticks - this.stirred.tick > IDLE_TICKS ? people[(people.indexOf(present) + 1) % people.length] : present;
    return people.find(isAbandoned) ?? next;
  }

  /** A screen does not show a crewmate's target. It is taken to be the cracked tile in reach that they face most nearly. */
  private tileStruckBy(person: Crewmate): Tile {
    const { terrain, catalog } = this.bot.view;
    const here = tileUnder(person.x, person.y);
    const reach = statsOf(catalog, person).reachTiles * TILE_SIZE;
    let [struck, best] = [NO_TILE, 0.5];
    for (const offset of IN_REACH) {
      const tile = here + offset;
      if (terrain.crackStageAt(tile) === 0 || distanceToTile(person, tile) > reach) continue;
      const aim = aimAt(person, { x: centreX(tile), y: centreY(tile) });
      if (aim > best) [struck, best] = [tile, aim];
    }
    return struck;
  }
}
