import { Command } from 'commander';
import { PlainError } from '../../plain-error.ts';
import type { StoreOptions } from '../../store/store.ts';
import {
  checkDatabaseUrl,
  checkUrl,
  contentOption,
  databaseOption,
  dataOption,
  jsonOption,
  numberIn,
  print,
  setting,
} from '../options.ts';
import type { WorldFlags } from './world-job.ts';
import type * as Jobs from './world-jobs.ts';

type JobName = keyof typeof Jobs.JOBS;

const ACCESS: Record<JobName, Pick<StoreOptions, 'role' | 'needs'>> = {
  list: { role: 'reader', needs: 'worlds' },
  verify: { role: 'reader', needs: 'worlds' },
  export: { role: 'reader', needs: 'worlds' },
  map: { role: 'reader', needs: 'worlds' },
  inspect: { role: 'reader', needs: 'worlds' },
  recording: { role: 'reader', needs: 'worlds' },
  backups: { role: 'reader', needs: 'worlds or backups' },
  backup: { role: 'writer', needs: 'worlds' },
  'forget-mods': { role: 'writer', needs: 'worlds' },
  delete: { role: 'writer', needs: 'worlds' },
  'owner-link': { role: 'writer', needs: 'worlds' },
  restore: { role: 'writer', needs: 'worlds or backups' },
  import: { role: 'writer' },
};

async function run(name: JobName, args: unknown[], flags: WorldFlags): Promise<void> {
  checkDatabaseUrl(flags.databaseUrl);
  checkUrl('--public-url', flags.publicUrl, ['https', 'http']);
  const [{ runJob }, { worldIdOf }, { openStore }] = await Promise.all([
    import('./world-jobs.ts'),
    import('./world-names.ts'),
    import('../../store/store.ts'),
  ]);
  const store = await openStore({ ...flags, ...ACCESS[name] });
  try {
    const namesWorld = typeof args[0] === 'string' && !flags.all;
    if (namesWorld) args[0] = await worldIdOf(store, args[0] as string, ACCESS[name].needs === 'worlds or backups');
    const { value, lines, hasFailed, fault } = await runJob(name, store, flags, args);
    if (value !== undefined) print(flags.json, value, lines);
    if (fault !== undefined) throw new PlainError(fault);
    for (const warning of store.warnings) console.error(`deepwick: ${warning}`);
    if (hasFailed) process.exitCode = 1;
  } finally {
    await store.close();
  }
}

export function worldCommand(): Command {
  const world = new Command('world').description('look after stored worlds, by id or name, also while the server runs');
  const add = (usage: string, description: string): Command => {
    const command = world.command(usage).description(description);
    for (const option of [dataOption(), databaseOption(), contentOption(), jsonOption()]) command.addOption(option);
    return command.action(() => run(command.name() as JobName, command.processedArgs, command.opts()));
  };
  add('list', 'list the worlds');
  add('verify [world]', 'check one world or all of them, and the database');
  add('backup [world]', 'back up one world or all of them now');
  add('backups [world]', 'list the backups, those of deleted worlds too');
  add('restore <world>', 'put a world back to a backup, or bring a deleted one back').argument(
    '[backup]',
    'the newest, unless given',
    numberIn(0, 1e15),
  );
  add('export [world] [file]', 'write a world, with its members and invite, to one file; - is standard output').option(
    '--all',
    'write every world to dated files in a folder, or with - as a tar archive: export --all DIR',
  );
  add('import <file...>', 'add worlds from exports, folders of them or tar archives; - is standard input');
  add('delete <world>', 'delete a world, after a backup');
  add('forget-mods <world>', 'let a world be played without the mods that it has had, after a backup');
  add('inspect <world>', 'show the stash, the bags, the gravestones, the lanterns and the journal');
  add('recording <world> <file>', 'write the last hours of play to a file, for "deepwick replay"');
  add('map <world> [file]', 'draw a world as a PNG');
  add('owner-link <world>', 'make a new link for an owner who has lost theirs').addOption(
    setting('--public-url <url>', "the address for the link (default: the server's own)"),
  );
  return world;
}
