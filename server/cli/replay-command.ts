import { Command } from 'commander';
import { jsonOption, numberIn } from './options.ts';

export function replayCommand(): Command {
  return new Command('replay')
    .description('play a recording again and check it, or watch it in a browser')
    .argument('<file>', 'from "world recording" or "simulate --record"')
    .option('--watch', 'print a link at which the game shows it')
    .option('--port <number>', 'with --watch: the port; 0 takes any free one', numberIn(0, 65535), 0)
    .option('--host <address>', 'with --watch: the address to listen on; 0.0.0.0 lets a phone in', '127.0.0.1')
    .addOption(jsonOption())
    .action(async (file, flags) => (await import('./replay-job.ts')).runReplay(file, flags));
}
