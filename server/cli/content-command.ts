import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { BadContent } from '../content/mistakes.ts';
import { messageOf, PlainError } from '../plain-error.ts';
import { jsonOption, print } from './options.ts';

async function check(folder: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const { loadContent } = await import('../content/load-content.ts');
  try {
    loadContent(folder);
    print(json, { ok: true, mistakes: [] }, `${folder ?? 'The built-in content'}: ok`);
  } catch (error) {
    if (!(error instanceof BadContent)) throw error;
    if (json) print(json, { ok: false, mistakes: error.mistakes }, []);
    else console.error(error.mistakes.join('\n'));
    process.exitCode = 1;
  }
}

/** Writes the built-in files, their JSON Schemas, and the settings that tie the two together in VS Code. */
async function init(folder: string): Promise<void> {
  const [{ defaultContent }, { jsonSchemas }] = await Promise.all([
    import('../../shared/content/defaults.ts'),
    import('../content/json-schemas.ts'),
  ]);
  const schemas = jsonSchemas();
  const settings = {
    'files.associations': { '*.json': 'jsonc' },
    'json.schemas': Object.keys(schemas).map((name) => ({
      fileMatch: [`/${name}.json`],
      url: `./schemas/${name}.schema.json`,
    })),
  };
  const files = [
    ...Object.entries(defaultContent()).map(([name, value]) => [`${name}.json`, value] as const),
    ...Object.entries(schemas).map(([name, schema]) => [`schemas/${name}.schema.json`, schema] as const),
    ['.vscode/settings.json', settings] as const,
  ];
  try {
    for (const sub of ['schemas', '.vscode']) mkdirSync(join(folder, sub), { recursive: true });
    for (const [file, value] of files)
      writeFileSync(join(folder, file), `${JSON.stringify(value, null, 2)}\n`, { flag: 'wx' });
  } catch (error) {
    throw new PlainError(`cannot write to ${folder}, where nothing is ever overwritten: ${messageOf(error)}`);
  }
  console.log(`Wrote the built-in content to ${folder}. Delete the files that you leave as they are.`);
}

export function contentCommand(): Command {
  const content = new Command('content').description('make and check data files');
  content.command('check [dir]').description('validate data and level files').addOption(jsonOption()).action(check);
  content.command('init <dir>').description('copy the built-in data files and their schemas to a folder').action(init);
  return content;
}
