import { readFileSync } from 'node:fs';
import { BotBody } from '../../../server/bots/bot-body.ts';
import { playsWith } from '../../../server/bots/brain.ts';
import { HABITS } from '../../../server/bots/habits.ts';
import { ExcavatorDriver } from '../../../server/bots/skills/excavator-driver.ts';
import { loadWorld } from '../../../server/save/load.ts';
import { BotCrew } from '../../../server/simulator/bot-crew.ts';
import { gameAtDepth } from '../../../server/simulator/scenes.ts';
import { step } from '../../../server/step/step.ts';
import { resolveUpheaval } from '../../../server/step/upheaval.ts';
import { unpackArchive } from '../../../server/store/archive.ts';
import { clearChanges } from '../../../server/world/changes.ts';
import { coreStateCodec } from '../../../server/world/core-state.ts';
import { untouchedWorld } from '../../../server/world/world.ts';
import { TICKS_PER_SECOND, ticksIn } from '../../../shared/game/time.ts';
import { runToEnd } from '../../../shared/sliced-job.ts';
import { Generator } from '../../../shared/worldgen/generator.ts';
import { Random } from '../../../shared/worldgen/random.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { content, newWorld, run, stage } from '../../support/world.ts';

export { simulate } from '../../../server/simulator/simulate.ts';

/** The bands that have caverns, as `gameAtDepth` counts them. */
export const DEPTHS = { clay: 0, stone: 1, slate: 2, granite: 3, basalt: 4, heart: 5 };

const idsOf = (world) => [...world.crew.keys()];

/** Untouched, with the terrain of the world that 0.1.0 left among the fixtures. */
export async function generatorOneWorld(players) {
  const { records } = await unpackArchive(readFileSync('test/fixtures/format-1/late-game.deepwick'));
  const generator = new Generator(runToEnd(loadWorld(content, records)).terrain.generator.genesis);
  const core = coreStateCodec.decode({
    random: 1,
    status: { lives: content.balance.world.lives },
    phaseTicks: ticksIn(content.balance.director.restSeconds),
    lanterns: generator.level.hubs.map(() => Lantern.sealed),
  });
  const world = untouchedWorld(content, generator, 'secret', core);
  run(
    world,
    Array.from({ length: players }, (_, index) => ({ type: 'join', player: index + 1, name: `Bot ${index + 1}` })),
  );
  return world;
}

export const freshWorld = (options = {}) => newWorld({ with: content, maxPlayers: 8, ...options });

/** Puts the crew in a dark cavern with its wick laid, fitting picks and a few meals. Gives the hub's index. */
export function beforeStand(world, depth) {
  const stagings = gameAtDepth(content, world.terrain.generator.level, depth, idsOf(world));
  const meals = idsOf(world).map((player) => ({ type: 'give', player, items: { stew: 3, stone: 200 } }));
  stage(world, ...stagings, ...meals, { type: 'give', items: { coal: 200 } });
  return stagings.find(({ type }) => type === 'wick').hub;
}

export const careful =
  (habits = {}) =>
  (id) =>
    playsWith({ ...HABITS.careful, ...habits }, id);

/** Digs to a tile as a careful bot digs the wick's road, with its excavator if it has one. */
export const digsTo = (goal) => (id) => {
  const bot = new BotBody(HABITS.careful, new Random(id));
  const driver = new ExcavatorDriver(bot);
  return (view, controls) => {
    bot.look(view, controls);
    if (!driver.follow() && !driver.launchToward(goal)) bot.walkTo(goal);
  };
};

/** Lets bots play for so many seconds, or until `isOver`. Gives the seconds that it took. */
export function play(world, behaviourOf, seconds, isOver = (_) => false) {
  const crew = new BotCrew(idsOf(world), behaviourOf);
  let ticks = 0;
  for (let isDone = false; !isDone && ticks < ticksIn(seconds); ticks++) {
    const commands = [];
    crew.play(world, commands);
    step(world, commands);
    if (world.upheaval !== null) runToEnd(resolveUpheaval(world));
    isDone = isOver(world.changes.crewEvents);
    clearChanges(world);
  }
  return ticks / TICKS_PER_SECOND;
}
