import { Command } from 'commander';
import { version } from '../../package.json';
import { messageOf } from '../plain-error.ts';
import { contentCommand } from './content/content-command.ts';
import { loadtestCommand } from './loadtest-command.ts';
import { operatorCommands } from './operator-commands.ts';
import { applyDefaultDataFolder } from './options.ts';
import { replayCommand } from './replay-command.ts';
import { runCommand } from './run-command.ts';
import { serveCommand } from './serve-command.ts';
import { simulateCommand } from './simulate-command.ts';
import { worldCommand } from './world/world-command.ts';

function withOneLineErrors(command: Command): Command {
  command.commands.forEach(withOneLineErrors);
  return command.configureOutput({
    outputError: (text, write) =>
      write(
        `${text
          .trim()
          .replace(/^error:/, 'deepwick:')
          .replaceAll('\n', ' ')}\n`,
      ),
  });
}

// Compose passes a variable that was never set as an empty one.
for (const [name, value] of Object.entries(process.env)) {
  if (/^(DEEPWICK_|PORT$)/.test(name) && value === '') delete process.env[name];
}

// Kubernetes sets this to the address of a Service that is named deepwick.
if (process.env.DEEPWICK_PORT?.startsWith('tcp://')) delete process.env.DEEPWICK_PORT;

const program = new Command('deepwick')
  .description('A co-op digging game that friends play in the browser.')
  .version(version)
  .hook('preAction', (_, command) => applyDefaultDataFolder(command));
const commands = [
  serveCommand,
  operatorCommands,
  worldCommand,
  contentCommand,
  simulateCommand,
  replayCommand,
  loadtestCommand,
  runCommand,
];
for (const command of commands.flatMap((make) => make())) program.addCommand(command);

try {
  await withOneLineErrors(program).parseAsync();
} catch (error) {
  console.error(`deepwick: ${messageOf(error)}`);
  process.exit(1);
}
