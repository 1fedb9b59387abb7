import { Command } from 'commander';
import { DEFAULT_WORLDS_PER_HOST_LINK, MAX_WORLDS_PER_HOST_LINK } from '../../shared/protocol/limits.ts';
import { PlainError } from '../plain-error.ts';
import type * as Jobs from './operator-jobs.ts';
import { checkDatabaseUrl, databaseOption, dataOption, jsonOption, numberIn, print } from './options.ts';

function command(name: string, description: string, job = name as keyof typeof Jobs.JOBS): Command {
  const made = new Command(name).description(description);
  for (const option of [dataOption(), databaseOption(), jsonOption()]) made.addOption(option);
  return made.action(async () => {
    const flags = made.opts<Jobs.OperatorFlags>();
    checkDatabaseUrl(flags.databaseUrl);
    if (flags.clear && made.args.length > 0) throw new PlainError('give an address or --clear, not both');
    const { JOBS } = await import('./operator-jobs.ts');
    const { value, lines } = await JOBS[job](flags, made.processedArgs[0] as never);
    print(flags.json, value, lines);
  });
}

function hostLinkCommand(): Command {
  return new Command('host-link')
    .description('show the link that creates worlds, or give others links of their own')
    .addCommand(command('show', 'print a link; without a name, your own', 'host-link show').argument('[name]'), {
      isDefault: true,
    })
    .addCommand(command('list', 'list the links, and how many worlds each has made', 'host-link list'))
    .addCommand(
      command('add', "make a link for someone, or change their link's cap", 'host-link add')
        .argument('<name>')
        .option(
          '--worlds <count>',
          'the most worlds that it may have at once',
          numberIn(1, MAX_WORLDS_PER_HOST_LINK),
          DEFAULT_WORLDS_PER_HOST_LINK,
        ),
    )
    .addCommand(command('revoke', 'end a link; "main" replaces your own', 'host-link revoke').argument('<name>'));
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
    hostLinkCommand(),
    command('public-url', 'show or set the address that links start with, with no restart')
      .argument('[url]')
      .option('--clear', "go back to the server's own --public-url, or to none"),
  ];
}
