import { didYouMean } from '../content/mistakes.ts';
import type { Command } from '../step/commands.ts';
import { unknownIdsIn } from '../step/staging/unknown-ids.ts';
import type { World } from '../world/world.ts';

const MAX_NAMED = 5;

/** Names each id in the stagings among these commands that the world does not have. Undefined if there is none. */
export function stagingMistakes(world: World, commands: Command[]): string | undefined {
  const mistakes = commands.flatMap((command) =>
    command.type === 'stage'
      ? unknownIdsIn(world, command.staging).map(
          ({ sort, id, known }) =>
            `${command.staging.type}: there is no ${sort} ${JSON.stringify(id)}${didYouMean(id, known)}`,
        )
      : [],
  );
  return [...new Set(mistakes)].slice(0, MAX_NAMED).join('; ') || undefined;
}
