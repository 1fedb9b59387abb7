import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { version } from '../../../package.json';
import { columnOf, ROCK_ROWS, rowOf } from '../../../shared/hex/tile.ts';
import { BadContent, choicesFor } from '../../content/mistakes.ts';
import { STARTER_MOD } from '../../content/starter-mod.ts';
import { messageOf, PlainError } from '../../plain-error.ts';
import { jsonOption, numberIn, print, repeated, table } from '../options.ts';

interface Flags {
  json?: boolean;
}

async function check(folders: string[], { json }: Flags): Promise<void> {
  const { loadMods } = await import('../../content/load-content.ts');
  let mistakes: string[];
  try {
    mistakes = loadMods(folders).warnings;
  } catch (error) {
    if (!(error instanceof BadContent)) throw error;
    mistakes = error.mistakes;
  }
  const ok = mistakes.length === 0;
  if (ok || json) print(json, { ok, mistakes }, `${folders.join(' with ') || 'The built-in content'}: ok`);
  else console.error(mistakes.join('\n'));
  if (!ok) process.exitCode = 1;
}

async function show(folders: string[], { json, file }: Flags & { file?: string }): Promise<void> {
  const { loadContent } = await import('../../content/load-content.ts');
  const content = loadContent(folders);
  const shown = file === undefined ? content : Object.entries(content).find(([name]) => name === file)?.[1];
  if (shown === undefined) throw new PlainError(`there is no file "${file}"${choicesFor(file, Object.keys(content))}`);
  print(json, shown, JSON.stringify(shown, null, 2));
}

async function map(folders: string[], { json, seed, out }: Flags & { seed: number; out: string }): Promise<void> {
  const [{ loadContent }, { createWorld }, { drawLevel }] = await Promise.all([
    import('../../content/load-content.ts'),
    import('../../step/create.ts'),
    import('../world/world-map.ts'),
  ]);
  const world = createWorld(loadContent(folders), { seed, secret: '', options: {} });
  const image = drawLevel(world);
  try {
    writeFileSync(out, image);
  } catch (error) {
    throw new PlainError(`cannot write ${out}: ${messageOf(error)}`);
  }
  const { level, genesis } = world.terrain.generator;
  const hubs = level.hubs.map(({ tile, band }, index) => ({
    row: rowOf(tile),
    column: Math.floor(columnOf(tile)),
    band: genesis.layers[band].id,
    isHeart: index === level.heart,
  }));
  const lines = hubs.map(({ row, column, band, isHeart }) => [row, column, band, isHeart ? 'the Heart' : '']);
  print(json, { file: out, seed, hubs }, [
    `Wrote ${out}. Its caverns:`,
    ...table([['ROW', 'COLUMN', 'BAND', ''], ...lines]),
  ]);
}

/** Writes a small mod, the JSON Schemas, and the settings that tie the two together in VS Code. */
async function init(folder: string): Promise<void> {
  const [{ jsonSchemas }, { manifestSchema }] = await Promise.all([
    import('../../content/json-schemas.ts'),
    import('../../content/manifest.ts'),
  ]);
  const name = manifestSchema.shape.name.safeParse(basename(resolve(folder))).data ?? 'My mod';
  const schemas = Object.entries(jsonSchemas());
  const settings = {
    'files.associations': { '*.json': 'jsonc' },
    'json.schemas': schemas.map(([name]) => ({
      fileMatch: [`/${name}.json`, `/${name}.jsonc`],
      url: `./schemas/${name}.schema.json`,
    })),
  };
  const textOf = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  const files = [
    ['mod.json', textOf({ name, version: '0.1.0', needs: { deepwick: `>=${version}` } })],
    ...Object.entries(STARTER_MOD),
    ...schemas.map(([name, schema]) => [`schemas/${name}.schema.json`, textOf(schema)]),
    ['.vscode/settings.json', textOf(settings)],
  ].map(([name, text]) => ({ path: join(folder, name), text }));
  const taken = files.find(({ path }) => existsSync(path));
  if (taken !== undefined) throw new PlainError(`${taken.path} exists, so nothing was written: choose a new folder`);
  try {
    for (const { path, text } of files) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, { flag: 'wx' });
    }
  } catch (error) {
    throw new PlainError(`cannot write to ${folder}: ${messageOf(error)}`);
  }
  console.log(`Wrote a mod to ${folder} that adds jade to the clay. See it: deepwick content try ${folder} --row 30`);
}

function pngFile(text: string): string {
  if (!/\.png$/i.test(text)) throw new InvalidArgumentError('It must end in .png.');
  return text;
}

function idAndCount(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const [, item, count = '1'] = /^([a-z][a-z0-9_]*)(?:=(.*))?$/.exec(text) ?? [];
  if (item === undefined) throw new InvalidArgumentError('It must be an id, or an id and a count such as coal=50.');
  return { ...earlier, [item]: numberIn(1, 100_000)(count) };
}

export function contentCommand(): Command {
  const content = new Command('content').description('make, check and try mods');
  const withMods = (name: string, description: string): Command =>
    content.command(name).description(description).argument('[dirs...]', 'mods, each laid over the last');
  const seedOption = (): Option =>
    new Option('--seed <number>', 'decides the terrain').argParser(numberIn(0, 0xffffffff)).default(1);
  content.command('init <dir>').description('start a small mod, with schemas for your editor').action(init);
  withMods('check', 'find mistakes, and what can never appear').addOption(jsonOption()).action(check);
  withMods('show', 'print the merged content')
    .option('--file <name>', 'one file alone, such as recipes')
    .addOption(jsonOption())
    .action(show);
  withMods('map', 'draw the whole untouched level')
    .requiredOption('--out <file.png>', 'where to write it', pngFile)
    .addOption(seedOption())
    .addOption(jsonOption())
    .action(map);
  withMods('try', 'play in a test world that starts afresh at each save')
    .option('--row <number>', 'start in a cave at this depth', numberIn(0, ROCK_ROWS - 1))
    .option('--column <number>', 'and this far to the right of the camp', numberIn(-1000, 1000), 0)
    .option('--give <id[=count]>', 'start with an item or a pick; may be repeated', idAndCount)
    .addOption(repeated('--charm <id>', 'wear a charm; may be repeated'))
    .option('--enemy <id[=count]>', 'start in a cave with an enemy; may be repeated', idAndCount)
    .addOption(new Option('--guardian <id>', "start at a guardian's lantern").conflicts(['row', 'column', 'enemy']))
    .option('--difficulty <name>', "peaceful, gentle, normal, hard or a mod's", 'normal')
    .addOption(seedOption())
    .addOption(jsonOption())
    .action(async (folders, flags) => (await import('./content-trial.ts')).tryContent(folders, flags));
  return content;
}
