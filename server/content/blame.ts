// Traces a mistake in the merged content back to the place in a mod that caused it.

import type { Mistake, Path } from '../../shared/content/check-terrain.ts';
import type { Content } from '../../shared/content/schema.ts';
import { type ContentCheck, checkContent, MISSING } from './check.ts';
import { type Fault, layMods, type UncheckedContent } from './lay-mods.ts';
import { type Mod, type ModFile, placeIn } from './read-mod.ts';
import { FILE_SHAPES, type Fields, isFields, type JsonShape, keyOf, kindOf, shapeWithin } from './shapes.ts';

const MAX_MISTAKES = 50;
const MAX_LINE_LENGTH = 500;
/** Finding the cause of a mistake merges the mods again and again. Past this many merges, a mistake is traced to its file or its mod alone. */
const MAX_TRIALS = 120;

/**
 * One step of a path into content. A list's entry is identified by its key, since its index differs from file to file.
 */
type Step = { at: string | number } | { key: string | undefined; is: unknown; entry: unknown };

/** A place in one of a mod's files. */
interface Spot {
  file: ModFile;
  path: Path;
}

function within(value: unknown, step: string | number): unknown {
  return typeof value === 'object' && value !== null ? (value as Fields)[step] : undefined;
}

function stepsTo(name: keyof Content, value: unknown, path: Path): Step[] {
  let shape: JsonShape | undefined = FILE_SHAPES[name];
  return path.flatMap((at): Step[] => {
    const parent: JsonShape | undefined = shape && (kindOf(shape, value) ?? shape.oneOf?.[0]);
    value = within(value, at);
    if (at === 'only' && parent?.items !== undefined) return [];
    shape = shapeWithin(parent, at);
    const key = keyOf(parent);
    const is = key === undefined ? value : within(value, key);
    const isKeyed = typeof at === 'number' && (key !== undefined || shape?.refersTo !== undefined);
    return [isKeyed && ['string', 'number'].includes(typeof is) ? { key, is, entry: value } : { at }];
  });
}

/** A path as text, such as `[stone].inclusions[jade].chance`. */
function wordsFor(steps: Step[]): string {
  const word = (step: Step): string => {
    if ('is' in step) return `[${step.is}]`;
    return typeof step.at === 'number' ? `[${step.at}]` : `.${step.at}`;
  };
  return steps.map(word).join('');
}

/** Follows a path into a mod's file as far as the file has it. `depth` is how many steps that is. */
function follow(file: ModFile, steps: Step[]): Spot & { depth: number } {
  const path: Path = [];
  let { value } = file;
  let depth = 0;
  for (const step of steps) {
    const way: Path = 'is' in step && isFields(value) ? ['only'] : [];
    const parent = way.reduce(within, value);
    way.push('at' in step ? step.at : indexOfEntry(parent, step));
    value = way.reduce(within, value);
    if (value === undefined) break;
    path.push(...way);
    depth++;
  }
  return { file, path, depth };
}

/** Of several entries with one key, the one that agrees best with the merged entry. */
function indexOfEntry(list: unknown, { key, is, entry }: Extract<Step, { is: unknown }>): number {
  if (!Array.isArray(list)) return -1;
  if (key === undefined) return list.indexOf(is);
  const differences = (index: number): number =>
    Object.entries(list[index]).filter(([name, value]) => value !== within(entry, name)).length;
  const matches = [...list.keys()].filter((index) => within(list[index], key) === is);
  return matches.sort((a, b) => differences(a) - differences(b))[0] ?? -1;
}

function line(place: string, way: string, cause: string): string {
  const parts = [place, way.replace(/^\./, ''), cause].filter((part) => part !== '');
  return parts
    .join(': ')
    .replace(/\p{Cc}/gu, ' ')
    .slice(0, MAX_LINE_LENGTH);
}

function lineAt({ file, path }: Spot, cause: string): string {
  return line(placeIn(file, path), wordsFor(stepsTo(file.name, file.value, path)), cause);
}

export function describeFaults(faults: Fault[]): string[] {
  return faults.slice(0, MAX_MISTAKES).map((fault) => lineAt(fault, fault.cause));
}

/** A mistake as text, such as `recipes[sling].cost.copper: there is no item "copper"`. */
function inWords(draft: UncheckedContent, { file, path, cause }: Mistake): string {
  return `${file}${wordsFor(stepsTo(file, draft[file], path))}: ${cause}`;
}

function without(value: unknown, [step, ...rest]: Path): unknown {
  if (Array.isArray(value))
    return rest.length === 0
      ? value.toSpliced(Number(step), 1)
      : value.with(Number(step), without(value[Number(step)], rest));
  const { [step]: inner, ...others } = value as Fields;
  return rest.length === 0 ? others : { ...others, [step]: without(inner, rest) };
}

/**
 * A mod can break a value that it never wrote: it removes an ore, and a built-in recipe can no longer be paid. This
 * finds the cause by leaving out each file, then each entry of it, and so on, until the mistake is gone.
 */
function causeFinder(
  base: Content,
  mods: Mod[],
  verdict: ContentCheck,
  all: string[],
): (mistake: string) => Spot | undefined {
  const trials = new Map<string, string[] | undefined>();

  function mistakesWithout({ file, path }: Spot): string[] | undefined {
    const rest = path.length === 0 ? [] : [{ ...file, value: without(file.value, path) }];
    const others = mods.map((mod) => ({ ...mod, files: mod.files.flatMap((each) => (each === file ? rest : each)) }));
    const { draft, faults } = layMods(base, others);
    if (faults.length > 0) return undefined;
    const { content, mistakes } = checkContent(draft);
    const left = mistakes.map((mistake) => inWords(draft, mistake));
    // A new mistake of an earlier check would hide the one that is sought.
    const isHidden = content === undefined && (verdict.content !== undefined || left.some((it) => !all.includes(it)));
    return isHidden ? undefined : left;
  }

  function isCause(spot: Spot, mistake: string): boolean {
    const name = JSON.stringify([spot.file.path, spot.path]);
    if (!trials.has(name) && trials.size < MAX_TRIALS) trials.set(name, mistakesWithout(spot));
    return trials.get(name)?.includes(mistake) === false;
  }

  function narrow(spots: Spot[], mistake: string): Spot | undefined {
    const spot = spots.findLast((each) => isCause(each, mistake));
    const value = spot?.path.reduce(within, spot.file.value);
    if (spot === undefined || typeof value !== 'object' || value === null) return spot;
    const steps = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
    const inner = steps.map((step) => ({ file: spot.file, path: [...spot.path, step] }));
    return narrow(inner, mistake) ?? spot;
  }

  const files = mods.flatMap((mod) => mod.files.map((file) => ({ file, path: [] })));
  return (mistake) => narrow(files, mistake);
}

/** A line for each mistake in the merged content, which names the place in a mod that caused it. */
export function describeMistakes(base: Content, mods: Mod[], draft: UncheckedContent, verdict: ContentCheck): string[] {
  const all = verdict.mistakes.map((mistake) => inWords(draft, mistake));
  const findCause = causeFinder(base, mods, verdict, all);
  return verdict.mistakes.slice(0, MAX_MISTAKES).map(({ file, path, cause }, index) => {
    const steps = stepsTo(file, draft[file], path);
    const files = mods.flatMap((mod) => mod.files.filter(({ name }) => name === file));
    const nearest = files
      .map((each) => follow(each, steps))
      .sort((a, b) => a.depth - b.depth)
      .at(-1);
    if (nearest !== undefined && (nearest.depth === steps.length || cause === MISSING))
      return line(placeIn(nearest.file, nearest.path), wordsFor(steps), cause);
    const spot = findCause(all[index]) ?? nearest;
    if (spot !== undefined) return lineAt(spot, `with this, ${all[index]}`);
    return line(mods.map(({ folder }) => folder).join(' with ') || 'the built-in content', '', all[index]);
  });
}
