import { readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import type { Path } from '../../shared/content/check-terrain.ts';
import type { Content } from '../../shared/content/schema.ts';
import { messageOf } from '../plain-error.ts';
import { readTextFile } from '../text-file.ts';
import { type Manifest, manifestSchema } from './manifest.ts';
import { BadContent, choicesFor } from './mistakes.ts';
import { FILE_NAMES } from './shapes.ts';

const MAX_FILE_MB = 1;
const MAX_DEPTH = 16;
const MANIFEST = 'mod';

/** One file of a mod. */
export interface JsonFile {
  path: string;
  text: string;
  tree: Node;
  value: unknown;
}

export interface ModFile extends JsonFile {
  name: keyof Content;
}

export interface Mod {
  folder: string;
  /** A mod without a `mod.json` has its folder's name and needs nothing. */
  manifest: Manifest;
  manifestFile?: JsonFile;
  files: ModFile[];
}

function lineAndColumn(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return `${lines.length}:${lines[lines.length - 1].length + 1}`;
}

/** A place in a file as text, such as `my-mod/items.json:3:14`. */
export function placeIn(file: JsonFile, path: Path): string {
  return `${file.path}:${lineAndColumn(file.text, findNodeAtLocation(file.tree, path)?.offset ?? 0)}`;
}

/** Reads one file of a mod: JSON that may have comments and trailing commas. */
function readFile(path: string): JsonFile {
  let text: string;
  try {
    text = readTextFile(path, MAX_FILE_MB);
  } catch (error) {
    throw new BadContent([`${path}: ${messageOf(error)}`]);
  }
  const fail = (offset: number, cause: string): never => {
    throw new BadContent([`${path}:${lineAndColumn(text, offset)}: ${cause}`]);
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
  const onError = (error: ParseError['error'], offset: number, length: number): never => {
    const code = printParseErrorCode(error);
    const found = text.slice(offset, offset + Math.min(length, 30)).replace(/\p{Cc}/gu, ' ');
    if (code === 'InvalidSymbol') fail(offset, `${found} is not JSON: names and text go in straight double quotes`);
    return fail(offset, code.replace(/(?<=.)[A-Z]/g, ' $&').toLowerCase());
  };
  const options = { allowTrailingComma: true };
  visit(
    text,
    { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onObjectProperty, onError },
    options,
  );
  const tree = parseTree(text, [], options) ?? fail(0, 'it is empty');
  const value = getNodeValue(tree);
  // `$schema` is for editors alone.
  if (tree.type === 'object') delete value.$schema;
  return { path, text, tree, value };
}

function manifestIn(file: JsonFile): Manifest {
  const { data, error } = manifestSchema.safeParse(file.value, { reportInput: true });
  if (data !== undefined) return data;
  const lines = error.issues.flatMap((issue) => {
    const line = (path: Path, cause: string): string =>
      [placeIn(file, path), path.join('.'), cause].filter(Boolean).join(': ');
    if (issue.code !== 'unrecognized_keys')
      return line(issue.path as Path, issue.input === undefined ? 'it is missing' : issue.message);
    return issue.keys.map((key) =>
      line([key], `there is no such field${choicesFor(key, manifestSchema.keyof().options)}`),
    );
  });
  throw new BadContent(lines.map((line) => line.replace(/\p{Cc}/gu, ' ')));
}

export function readMod(folder: string): Mod {
  let entries: string[];
  try {
    entries = readdirSync(folder).filter((entry) => /\.jsonc?(\.txt)?$/i.test(entry) && !entry.startsWith('.'));
  } catch (error) {
    throw new BadContent([`cannot read the content folder ${folder}: ${messageOf(error)}`]);
  }
  const found = new Map<string, JsonFile>();
  const names = [...FILE_NAMES, MANIFEST];
  for (const entry of entries.sort()) {
    const path = join(folder, entry);
    const name = names.find((known) => known === entry.toLowerCase().replace(/\.jsonc?$/, ''));
    if (name === undefined) {
      const choices = names.map((known) => `${known}.json`);
      throw new BadContent([`${path}: no content file has this name${choicesFor(entry, choices)}`]);
    }
    const twin = found.get(name);
    if (twin !== undefined) throw new BadContent([`${path}: ${twin.path} gives the ${name} too`]);
    found.set(name, readFile(path));
  }
  const files = [...found].flatMap(([name, file]) =>
    name === MANIFEST ? [] : { ...file, name: name as keyof Content },
  );
  if (files.length === 0) throw new BadContent([`${folder} holds no content file, such as materials.json`]);
  const manifestFile = found.get(MANIFEST);
  const manifest = manifestFile
    ? manifestIn(manifestFile)
    : { name: basename(resolve(folder)).normalize('NFKC'), needs: {} };
  return { folder, files, manifest, manifestFile };
}
