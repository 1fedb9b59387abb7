import { peopleIn } from '../../shared/features/companions/state.ts';
import { standRecordOf } from '../../shared/features/lanterns/stars.ts';
import { ticksIn } from '../../shared/game/time.ts';
import { rowOf } from '../../shared/hex/tile.ts';
import { runToEnd } from '../../shared/sliced-job.ts';
import { Lantern } from '../../shared/zones/zone-grid.ts';
import { playsToWin } from '../bots/brain.ts';
import { Companions } from '../runner/companions.ts';
import { loadWorld } from '../save/load.ts';
import { saveWorld } from '../save/save.ts';
import type { Command } from '../step/commands.ts';
import { step } from '../step/step.ts';
import { resolveUpheaval } from '../step/upheaval.ts';
import { clearChanges } from '../world/changes.ts';
import type { World } from '../world/world.ts';
import { BotCrew } from './bot-crew.ts';

const LIMIT_MINUTES = 10;

/**
 * Checks that every stand under way can end: bots play on in a copy of the world, with no more faults, and must win or
 * lose it in time. A stand that is called off has not ended: the bots must fix what it lacked, and begin it again.
 */
export function checkStandsEnd(original: World): string[] {
  const world = runToEnd(loadWorld(original.catalog.content, saveWorld(original)));
  const lossesAt = (hub: number): number => standRecordOf(world, hub).losses;
  const lossesBefore = new Map([...world.stands.keys()].map((hub) => [hub, lossesAt(hub)]));
  const unended = (): number[] =>
    [...lossesBefore].flatMap(([hub, losses]) =>
      world.lanterns[hub] === Lantern.lit || lossesAt(hub) > losses ? [] : hub,
    );
  const players = peopleIn(world.players);
  const crew = new BotCrew(
    players.map(({ id }) => id),
    playsToWin,
  );
  const companions = new Companions(world);
  const commands = players.map(({ id, name }): Command => ({ type: 'join', player: id, name }));
  for (let ticks = 0; ticks < ticksIn(LIMIT_MINUTES * 60) && unended().length > 0; ticks++) {
    crew.play(world, commands);
    companions.collect(commands, 'running');
    step(world, commands.splice(0));
    runToEnd(resolveUpheaval(world));
    clearChanges(world);
  }
  return unended().map((hub) => {
    const row = rowOf(world.terrain.generator.level.hubs[hub].tile);
    const state = JSON.stringify(world.stands.get(hub) ?? standRecordOf(world, hub));
    return `the stand in row ${row} is neither won nor lost ${LIMIT_MINUTES} minutes after tick ${original.tick}: ${state}`;
  });
}
