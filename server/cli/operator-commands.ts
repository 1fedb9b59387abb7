import { Command } from 'commander';
import { PlainError } from '../plain-error.ts';
import type * as Jobs from './operator-jobs.ts';
import { checkUrl, databaseOption, dataOption, jsonOption, numberIn, print } from './options.ts';

function command(name: keyof typeof Jobs.JOBS, description: string): Command {
  const made = new Command(name).description(description);
  for (const option of [dataOption(), databaseOption(), jsonOption()]) made.addOption(option);
  return made.action(async () => {
    const flags = made.opts<Jobs.Flags>();
    checkUrl('--database-url', flags.databaseUrl, ['postgres', 'postgresql']);
    if (flags.clear && made.args.length > 0) throw new PlainError('give an address or --clear, not both');
    const { JOBS } = await import('./operator-jobs.ts');
    const { value, lines } = await JOBS[name](flags, made.processedArgs[0] as never);
    print(flags.json, value, lines);
  });
}

/** The commands for a server that runs on the same `--data` or `--database-url`. */
export function operatorCommands(): Command[] {
  return [
    command('status', 'show the running worlds, who is in them, and the latest refusals'),
    command('announce', 'show a line of text to every player').argument('<text...>'),
    command('stop', 'save and stop the server, after a countdown that players see').option(
      '--in <seconds>',
      'how long the countdown is',
      numberIn(0, 3600),
      30,
    ),
    command('operator-link', "make the link to the operator's page, which voids the last one"),
    command('public-url', 'show or set the address that links start with, with no restart')
      .argument('[url]')
      .option('--clear', "go back to the server's own --public-url, or to none"),
  ];
}
