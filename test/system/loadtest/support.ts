import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ADMIN_TOKEN, cli, tempFolder } from '../../support/server.ts';

export const against = ({ url }) => ['--url', url, '--admin-token', ADMIN_TOKEN];

/** `flags` are split at spaces, and `more` are not. */
export async function load(flags, ...more) {
  const { code, stdout, stderr } = await cli(['loadtest', '--json', ...flags.split(' '), ...more]);
  return { code, stdout, stderr, result: stdout && JSON.parse(stdout) };
}

/** Writes them to a new folder, and gives the path of the first. */
export function filesWith(files) {
  const folder = tempFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return join(folder, Object.keys(files)[0]);
}
