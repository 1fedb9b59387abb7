import type { Tool } from '../../../shared/features/digging/content.ts';
import { KINDLE_RANGE } from '../../../shared/features/lanterns/terms.ts';
import { nearestDarkHub } from '../../../shared/game/goal.ts';
import { ticksIn } from '../../../shared/game/time.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { distance, HEADINGS, headingOf, headingX, headingY } from '../../../shared/hex/plane.ts';
import {
  centreX,
  centreY,
  columnOf,
  rowOf,
  TILE_SIZE,
  tileAtColumn,
  tileUnder,
  WORLD_COLUMNS,
} from '../../../shared/hex/tile.ts';
import { Use } from '../../../shared/protocol/input.ts';
import type { Staging } from '../../../shared/protocol/staging.ts';
import { Random } from '../../../shared/worldgen/random.ts';
import type { Behaviour } from '../../bots/behaviour.ts';
import { playsToWin } from '../../bots/brain.ts';
import { Navigator } from '../../bots/navigator.ts';
import type { ScenarioName } from '../plan.ts';
import { beforeGuardian, momentOfGame } from './moments.ts';
import type { Crew, Scenario } from './scenario.ts';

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

/** Plays to win, but a bot that starts at a dark lantern kindles it before cutting the lodes in sight. */
function kindlesAtOnce(seed: number): Behaviour {
  const play = playsToWin(seed);
  let ticks = 0;
  return (view, controls) => {
    const hub = ++ticks <= ticksIn(3) && view.stands.size === 0 ? nearestDarkHub(view, view.me) : -1;
    if (hub < 0 || distance(view.me, view.terrain.generator.level.hubs[hub]) > KINDLE_RANGE) play(view, controls);
    else if (ticks % 10 === 1) controls.act({ type: 'kindle', hub });
  };
}

const REPAIR_EVERY_TICKS = ticksIn(5);
/** At the world's rim a digger turns back through the next strip of rock down, as far as its pick is good for. */
const STRIPS = 6;
const STRIP_ROWS = 50;

function pickOf({ catalog }: GameView): Tool {
  const [first, second = first] = catalog.tools.values();
  return second;
}

/** Tunnels for as long as it runs, mending its pick as it goes. */
function tunnels(seed: number): Behaviour {
  const random = new Random(seed);
  const navigator = new Navigator();
  let direction = random.next() < 0.5 ? -1 : 1;
  let [ticks, strip] = [0, 0];
  let goal = tileAtColumn(direction * random.between(0, 30), random.between(4, 50));
  return (view, { input, act }) => {
    const here = tileUnder(view.me.x, view.me.y);
    const tool = pickOf(view);
    const isWorn = (view.me.picks.get(tool.id) ?? Infinity) < tool.durability / 2;
    if (++ticks % REPAIR_EVERY_TICKS === 0 && isWorn) act({ type: 'repairPick', tool: tool.id });
    if (navigator.steer(view, input, goal)) return;
    if (direction * columnOf(here) > WORLD_COLUMNS / 2 - 40) [direction, strip] = [-direction, (strip + 1) % STRIPS];
    const row = rowOf(here) - strip * STRIP_ROWS + random.between(-12, 12);
    goal = tileAtColumn(columnOf(here) + direction * 15, strip * STRIP_ROWS + Math.max(4, Math.min(STRIP_ROWS, row)));
  };
}

/**
 * Tops up the diggers' supplies for repairs. The wick sends their ore to the stash, which they cannot spend in the
 * dark.
 */
function spares({ players, view }: Crew): Staging[] {
  const items = Object.fromEntries(Object.entries(pickOf(view).repair).map(([item, count]) => [item, 3 * count]));
  return players.map((player) => ({ type: 'give', player, items }));
}

function withPicks(crew: Crew): Staging[] {
  const items = { [pickOf(crew.view).id]: 1 };
  return [...crew.players.map((player): Staging => ({ type: 'give', player, items })), ...spares(crew)];
}

const digging: Scenario = { stage: withPicks, restage: spares, behaviour: tunnels };

export const SCENARIOS: Record<ScenarioName, Scenario> = {
  mixed: { stage: momentOfGame, behaviour: kindlesAtOnce },
  dig: { ...digging, options: { difficulty: 'peaceful' } },
  fight: {
    stage: ({ players, view, enemies }) => [
      { type: 'cave', tile: ARENA, radius: arenaRadius(players.length) },
      ...players.map((player): Staging => ({ type: 'teleport', player, tile: ARENA })),
      { type: 'horde', kind: view.catalog.content.enemies[0].id, count: enemies },
    ],
    behaviour: runsAround,
  },
  boss: { stage: beforeGuardian, behaviour: kindlesAtOnce },
  rush: { behaviour: playsToWin, arrivalRate: 20 },
  churn: { ...digging, churns: true },
  idle: {},
};
