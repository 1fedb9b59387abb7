import type { WorldOptions } from '../../shared/game/status.ts';
import type { GameView } from '../../shared/game/view.ts';
import { HEADINGS, headingOf, headingX, headingY } from '../../shared/hex/plane.ts';
import { centreX, centreY, columnOf, rowOf, TILE_SIZE, tileAtColumn, tileUnder } from '../../shared/hex/tile.ts';
import { Use } from '../../shared/protocol/input.ts';
import type { Staging } from '../../shared/protocol/staging.ts';
import { Random } from '../../shared/worldgen/random.ts';
import type { Behaviour } from '../bots/behaviour.ts';
import { playsToWin } from '../bots/brain.ts';
import { Navigator } from '../bots/navigator.ts';
import { gameAtDepth } from '../simulator/scenes.ts';
import type { ScenarioName } from './plan.ts';

export interface Crew {
  /** The world's number in the run. */
  index: number;
  players: number[];
  /** As the first of them sees it. */
  view: GameView;
  enemies: number;
}

interface Scenario {
  options?: Partial<WorldOptions>;
  stage?(crew: Crew): Staging[];
  behaviour?(seed: number, crewSize: number): Behaviour;
  /** Its bots also drop their sockets, leave and come back. */
  churns?: boolean;
}

/** Far to the side of every hub. */
const ARENA = tileAtColumn(400, 40);
const arenaRadius = (crewSize: number): number => Math.round(14 + crewSize / 4);

/** Never stops moving, so that the enemies never stop either, and swings now and then. */
function runsAround(seed: number, crewSize: number): Behaviour {
  const random = new Random(seed);
  let [x, y, ticksLeft] = [0, 0, 0];
  return ({ me }, { input }) => {
    if (ticksLeft-- <= 0 || Math.abs(x - me.x) + Math.abs(y - me.y) < TILE_SIZE) {
      const heading = random.between(0, HEADINGS - 1);
      const reach = (0.3 + 0.4 * random.next()) * arenaRadius(crewSize) * TILE_SIZE;
      [x, y, ticksLeft] = [centreX(ARENA) + headingX(heading) * reach, centreY(ARENA) + headingY(heading) * reach, 100];
    }
    input.move = headingOf(x - me.x, y - me.y);
    input.facing = input.move;
    if (ticksLeft % 40 < 5) input.use = Use.swing;
  };
}

/** Tunnels through the soft bands for as long as it runs, mending its pick as it goes. */
function tunnels(seed: number): Behaviour {
  const random = new Random(seed);
  const navigator = new Navigator();
  const direction = random.next() < 0.5 ? -1 : 1;
  let goal = tileAtColumn(direction * random.between(0, 30), random.between(4, 50));
  return (view, { input, act }) => {
    const here = tileUnder(view.me.x, view.me.y);
    if (view.me.picks.get(view.me.tool) === 20 && view.tick % 10 === 0) act({ type: 'repairPick', tool: view.me.tool });
    if (navigator.steer(view, input, goal)) return;
    goal = tileAtColumn(
      columnOf(here) + direction * 15,
      Math.max(4, Math.min(50, rowOf(here) + random.between(-12, 12))),
    );
  };
}

function withPicks({ players, view }: Crew): Staging[] {
  const [, tool = view.catalog.content.tools[0]] = view.catalog.tools.values();
  const spares = Object.fromEntries(Object.keys(tool.repair).map((item) => [item, 1000]));
  return players.map((player) => ({ type: 'give', player, items: { [tool.id]: 1, ...spares } }));
}

export const SCENARIOS: Record<ScenarioName, Scenario> = {
  mixed: {
    stage: ({ view, index, players }) =>
      gameAtDepth(view.catalog.content, view.terrain.generator.level, index, players),
    behaviour: playsToWin,
  },
  dig: { options: { difficulty: 'peaceful' }, stage: withPicks, behaviour: tunnels },
  fight: {
    stage: ({ players, view, enemies }) => [
      { type: 'cave', tile: ARENA, radius: arenaRadius(players.length) },
      ...players.map((player): Staging => ({ type: 'teleport', player, tile: ARENA })),
      { type: 'horde', kind: view.catalog.content.enemies[0].id, count: enemies },
    ],
    behaviour: runsAround,
  },
  churn: { stage: withPicks, behaviour: tunnels, churns: true },
  idle: {},
};
