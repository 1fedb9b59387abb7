import { resolve } from 'node:path';
import { createJiti } from 'jiti';
import { builtPath } from '../../paths.ts';
import { readTextFile } from '../../text-file.ts';

const MAX_SCRIPT_MB = 10;

/**
 * Runs a user's file as a module, whatever its name ends in and whatever a package.json above it says. Wherever it
 * lies, it and the files that it imports get this very build's `deepwick/bot`.
 */
export async function importScript(path: string): Promise<{ default?: unknown }> {
  const filename = resolve(path);
  const bot = builtPath('bot.js');
  const jiti = createJiti(filename, { alias: { 'deepwick/bot': bot }, fsCache: false, interopDefault: false });
  const source = readTextFile(filename, MAX_SCRIPT_MB);
  const ext = /\.[cm]?ts$/i.test(filename) ? '.ts' : '.js';
  return (await jiti.evalModule(source, { filename, ext, async: true, forceTranspile: true })) as { default?: unknown };
}
