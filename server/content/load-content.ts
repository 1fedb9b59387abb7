import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import { checkContent } from '../../shared/content/check.ts';
import type { Mistake } from '../../shared/content/check-terrain.ts';
import { defaultContent } from '../../shared/content/defaults.ts';
import { type Content, contentSchema } from '../../shared/content/schema.ts';
import { messageOf, PlainError } from '../plain-error.ts';

const MAX_CONTENT_FILE_BYTES = 2 ** 20;
const MAX_DEPTH = 16;

type Name = keyof Content;
const NAMES = Object.keys(contentSchema.shape) as Name[];

interface Source {
  path: string;
  text: string;
  tree: Node;
}

/** Each of its `mistakes` is one line: the file, the place and the cause. */
export class BadContent extends PlainError {
  constructor(readonly mistakes: string[]) {
    super(
      mistakes.length === 1
        ? mistakes[0]
        : `${mistakes[0]} (and ${mistakes.length - 1} more: see deepwick content check)`,
    );
  }
}

function placeOf({ path, text }: Omit<Source, 'tree'>, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return `${path}:${lines.length}:${lines[lines.length - 1].length + 1}`;
}

function readText(path: string): string {
  const stats = statSync(path);
  if (!stats.isFile() || stats.size > MAX_CONTENT_FILE_BYTES) throw new Error('it is not a file of at most 1 MB');
  const bytes = readFileSync(path);
  // The mark that Notepad and PowerShell put first says which Unicode they saved.
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error('it is not UTF-8 text: save it as UTF-8');
  }
}

/** JSON, with comments and trailing commas. */
function readSource(path: string): Source {
  let text: string;
  try {
    text = readText(path);
  } catch (error) {
    throw new BadContent([`${path}: ${messageOf(error)}`]);
  }
  const fail = (offset: number, cause: string): never => {
    throw new BadContent([`${placeOf({ path, text }, offset)}: ${cause}`]);
  };
  const keysByDepth: Set<string>[] = [];
  const enter = (offset: number): void => {
    if (keysByDepth.push(new Set()) > MAX_DEPTH) fail(offset, `it nests more than ${MAX_DEPTH} deep`);
  };
  const leave = (): void => void keysByDepth.pop();
  const onObjectProperty = (key: string, offset: number): void => {
    if (keysByDepth.at(-1)?.has(key)) fail(offset, `${JSON.stringify(key)} is given twice`);
    keysByDepth.at(-1)?.add(key);
  };
  const onError = (error: ParseError['error'], offset: number): never =>
    fail(
      offset,
      printParseErrorCode(error)
        .replace(/(?<=.)[A-Z]/g, ' $&')
        .toLowerCase(),
    );
  const options = { allowTrailingComma: true };
  visit(
    text,
    { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onObjectProperty, onError },
    options,
  );
  return { path, text, tree: parseTree(text, [], options) ?? fail(0, 'it is empty') };
}

function readSources(folder: string): Map<Name, Source> {
  let files: string[];
  try {
    files = readdirSync(folder).filter((file) => /\.jsonc?(\.txt)?$/i.test(file) && !file.startsWith('.'));
  } catch (error) {
    throw new BadContent([`cannot read the content folder ${folder}: ${messageOf(error)}`]);
  }
  const sources = new Map<Name, Source>();
  for (const file of files) {
    const path = join(folder, file);
    const name = NAMES.find((known) => known === file.toLowerCase().replace(/\.jsonc?$/, ''));
    if (name === undefined)
      throw new BadContent([
        `${path}: no content file has this name; they are ${NAMES.map((known) => `${known}.json`).join(', ')}`,
      ]);
    if (sources.has(name)) throw new BadContent([`${path}: ${sources.get(name)?.path} gives the ${name} too`]);
    sources.set(name, readSource(path));
  }
  if (sources.size === 0) throw new BadContent([`${folder} holds no content file, such as materials.json`]);
  return sources;
}

function describe({ file, path, cause }: Mistake, source: Source | undefined): string {
  const way = path
    .map((part) => (typeof part === 'number' ? `[${part}]` : `.${part}`))
    .join('')
    .replace(/^\./, '');
  let node: Node | undefined;
  for (let depth = path.length; source !== undefined && node === undefined; depth--)
    node = findNodeAtLocation(source.tree, path.slice(0, depth));
  const place = source === undefined ? `${file}.json (built in)` : placeOf(source, node?.offset ?? 0);
  return `${place}: ${way === '' ? '' : `${way}: `}${cause}`.replace(/\p{Cc}/gu, ' ').slice(0, 500);
}

/** The built-in content, with each file that `folder` has in place of its own. Throws `BadContent`. */
export function loadContent(folder?: string): Content {
  const sources = folder === undefined ? new Map<Name, Source>() : readSources(folder);
  const overrides = [...sources].map(([name, { tree }]) => {
    const value = getNodeValue(tree);
    // For editors.
    if (tree.type === 'object') delete value.$schema;
    return [name, value];
  });
  const { data, error } = contentSchema.safeParse({ ...defaultContent(), ...Object.fromEntries(overrides) });
  const mistakes = data
    ? checkContent(data)
    : error.issues.map(({ path: [file, ...path], message }) => ({ file, path, cause: message }) as Mistake);
  if (data !== undefined && mistakes.length === 0) return data;
  throw new BadContent(mistakes.slice(0, 50).map((mistake) => describe(mistake, sources.get(mistake.file))));
}
