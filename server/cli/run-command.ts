import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command } from 'commander';
import { PlainError } from '../plain-error.ts';

async function run(script: string, args: string[]): Promise<void> {
  if (!existsSync(script)) throw new PlainError(`there is no file ${script}`);
  const { importScript } = await import('../loadtest/scenarios/import-script.ts');
  process.argv = [process.execPath, resolve(script), ...args];
  await importScript(script).catch((error) => {
    // The fault is in the user's own code, so they need its stack.
    console.error(error);
    process.exit(1);
  });
}

export function runCommand(): Command {
  return new Command('run')
    .description('run a script that imports deepwick/bot, from any folder')
    .argument('<script>', 'a JavaScript or TypeScript file')
    .argument('[args...]', 'passed on in process.argv, as node would')
    .allowUnknownOption()
    .action(run);
}
