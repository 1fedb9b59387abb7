import { Command } from 'commander';
import { PlainError } from '../plain-error.ts';
import type { StoreOptions } from '../store/store.ts';
import {
  checkUrl,
  contentOption,
  databaseOption,
  dataOption,
  jsonOption,
  numberIn,
  print,
  setting,
} from './options.ts';
import type * as Jobs from './world-jobs.ts';

type JobName = keyof typeof Jobs.JOBS;

const ACCESS: Record<JobName, Pick<StoreOptions, 'role' | 'needs'>> = {
  list: { role: 'reader', needs: 'worlds' },
  verify: { role: 'reader', needs: 'worlds' },
  export: { role: 'reader', needs: 'worlds' },
  map: { role: 'reader', needs: 'worlds' },
  backups: { role: 'reader', needs: 'worlds or backups' },
  backup: { role: 'writer', needs: 'worlds' },
  delete: { role: 'writer', needs: 'worlds' },
  'owner-link': { role: 'writer', needs: 'worlds' },
  restore: { role: 'writer', needs: 'worlds or backups' },
  import: { role: 'writer' },
};

async function run(name: JobName, args: unknown[], flags: Jobs.Flags): Promise<void> {
  checkUrl('--database-url', flags.databaseUrl, ['postgres', 'postgresql']);
  const [{ JOBS }, { openStore }] = await Promise.all([import('./world-jobs.ts'), import('../store/store.ts')]);
  const store = await openStore({ ...flags, ...ACCESS[name] });
  try {
    const job = JOBS[name] as (context: Jobs.JobContext, ...args: unknown[]) => Promise<Jobs.Report>;
    const { value, lines, hasFailed, fault } = await job({ store, flags }, ...args);
    print(flags.json, value, lines);
    if (fault !== undefined) throw new PlainError(fault);
    if (hasFailed) process.exitCode = 1;
  } finally {
    await store.close();
  }
}

export function worldCommand(): Command {
  const world = new Command('world').description('look after stored worlds, also while the server runs');
  const add = (usage: string, description: string): Command => {
    const command = world.command(usage).description(description);
    for (const option of [dataOption(), databaseOption(), contentOption(), jsonOption()]) command.addOption(option);
    return command.action(() => run(command.name() as JobName, command.processedArgs, command.opts()));
  };
  add('list', 'list the worlds');
  add('verify [id]', 'check one world or all of them, and the database');
  add('backup [id]', 'back up one world or all of them now');
  add('backups [id]', 'list the backups, those of deleted worlds too');
  add('restore <id>', 'put a world back to a backup, or bring a deleted one back').argument(
    '[backup]',
    'the newest, unless given',
    numberIn(0, 1e15),
  );
  add('export <id> [file]', 'write a world, with its members and invite, to one file');
  add('import <file>', 'add a world from an export');
  add('delete <id>', 'delete a world, after a backup');
  add('map <id> [file]', 'draw a world as a PNG');
  add('owner-link <id>', 'make a new link for an owner who has lost theirs').addOption(
    setting('--public-url <url>', 'the address that players use').default('http://127.0.0.1:2567/'),
  );
  return world;
}
