import { delimiter } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { PlainError } from '../plain-error.ts';

export function numberIn(min: number, max: number, isWhole = true): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    if (value >= min && value <= max && (!isWhole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`It must be a ${isWhole ? 'whole ' : ''}number from ${min} to ${max}.`);
  };
}

/** A flag that can also be set by an environment variable: `--admin-token` is `DEEPWICK_ADMIN_TOKEN`. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`DEEPWICK_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

/** A flag that may be given again, and gives a list. */
export const repeated = (flags: string, description: string): Option =>
  new Option(flags, description).argParser((text: string, earlier: string[] = []) => [...earlier, text]);

/** Checks a URL here and not in commander, whose message would repeat the URL with its password. */
export function checkUrl(flag: string, url: string | undefined, schemes: string[]): void {
  if (url === undefined || schemes.includes(URL.parse(url)?.protocol.slice(0, -1) ?? '')) return;
  throw new PlainError(
    `${flag} must be a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}`,
  );
}

/** Checks only the scheme: `psql` accepts forms that are not valid URLs, such as one with a user and no host. */
export function checkDatabaseUrl(url: string | undefined): void {
  if (url !== undefined && !/^postgres(ql)?:\/\//.test(url))
    throw new PlainError('--database-url must be a URL that starts with postgres:// or postgresql://');
}

/** Fills in `--data`. The home folder is looked up only if it is needed, since a container's user may have none. */
export async function applyDefaultDataFolder(command: Command): Promise<void> {
  const { data, databaseUrl } = command.opts();
  if (data !== undefined || databaseUrl !== undefined || !command.options.some(({ long }) => long === '--data')) return;
  const { default: envPaths } = await import('env-paths').catch(() => {
    throw new PlainError('this user has no home folder to keep worlds in; name a folder with --data');
  });
  command.setOptionValue('data', envPaths('deepwick', { suffix: '' }).data);
}

export const dataOption = (): Option =>
  setting('--data <dir>', "the folder for worlds and backups (default: the user's data folder)");
export const databaseOption = (): Option => setting('--database-url <url>', 'keep worlds in PostgreSQL instead');
export const contentOption = (): Option =>
  setting('--content <dir>', 'a mod to lay over the built-in content; repeat it for more, in order').argParser(
    // An environment variable cannot be repeated, so it lists its folders as PATH does.
    (text: string, earlier: string[] = []) =>
      text === process.env.DEEPWICK_CONTENT ? [...earlier, ...text.split(delimiter)] : [...earlier, text],
  );
export const jsonOption = (): Option => new Option('--json', 'print one JSON value');

/** Prints `value` under `--json`, and else the lines. */
export function print(json: boolean | undefined, value: unknown, lines: string | string[]): void {
  for (const line of json ? [JSON.stringify(value)] : [lines].flat()) console.log(line);
}

export const timeOf = (ms: number): string => `${new Date(ms).toISOString().slice(0, 19).replace('T', ' ')} UTC`;

export function table(rows: (string | number)[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => String(row[column]).length)));
  return rows.map((row) =>
    row
      .map((cell, column) => String(cell).padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}
