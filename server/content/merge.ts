import type { Path } from '../../shared/content/check-terrain.ts';
import { MAX_ENTRIES } from '../../shared/content/fields.ts';
import { ROCK_ROWS } from '../../shared/hex/tile.ts';
import { choicesFor, didYouMean } from './mistakes.ts';
import { entryShape, type Fields, isFields, type JsonShape, keyOf, kindOf, shapeWithin, tagOf } from './shapes.ts';

/** A place in a mod's file, and where to report what is wrong there. */
interface Place {
  path: Path;
  faults: { path: Path; cause: string }[];
}

function inside({ path, faults }: Place, step: string | number): Place {
  return { path: [...path, step], faults };
}

function report({ path, faults }: Place, cause: string): void {
  faults.push({ path, cause });
}

/** Whether an object is written in full, as one that was copied from the built-in files is. */
function isInFull(shape: JsonShape | undefined, changes: Fields): boolean {
  return shape?.required?.every((name) => changes[name] !== undefined) ?? false;
}

/**
 * Lays a mod's changes over an earlier value, and changes neither. A value of the wrong type passes through, for the
 * schema to refuse. `isRestated` is whether the object that holds the value is written in full.
 */
export function merge(shape: JsonShape, earlier: unknown, changes: unknown, place: Place, isRestated = false): unknown {
  const entry = entryShape(shape);
  if (entry !== undefined && (keyOf(shape) !== undefined || entry.refersTo !== undefined))
    return mergeList(shape, earlier, changes, place, isRestated);
  if (!isFields(changes)) return changes;
  const fields = isFields(earlier) ? earlier : {};
  if (shape.oneOf !== undefined) return mergeUnion(shape.oneOf, fields, changes, place);
  if (shape.type !== 'object') return changes;
  // A recipe that is written in full costs what it says, and nothing that it cost before.
  return mergeFields(shape, isRestated && shape.propertyNames !== undefined ? {} : fields, changes, place);
}

function mergeFields(shape: JsonShape, earlier: Fields, changes: Fields, place: Place): Fields {
  const merged = new Map(Object.entries(earlier));
  const isRestated = isInFull(shape, changes);
  for (const [name, value] of Object.entries(changes)) {
    const field = shapeWithin(shape, name);
    const at = inside(place, name);
    if (field === undefined)
      report(at, `there is no such field${choicesFor(name, Object.keys(shape.properties ?? {}))}`);
    else if (value !== null) merged.set(name, merge(field, merged.get(name), value, at, isRestated));
    else if (shape.required?.includes(name)) report(at, 'it is needed, so it cannot be null');
    else if (!merged.delete(name) && shape.propertyNames !== undefined) {
      // The entry to remove may be gone already, so only a likely typo is a mistake.
      const hint = didYouMean(name, [...merged.keys()]);
      if (hint !== '') report(at, `there is no "${name}" to take out${hint}`);
    }
  }
  return Object.fromEntries(merged);
}

/** A change of kind keeps the earlier fields that the new kind has too. */
function mergeUnion(kinds: JsonShape[], earlier: Fields, changes: Fields, place: Place): Fields {
  const tag = tagOf(kinds);
  const kind = kindOf({ oneOf: kinds }, { ...earlier, ...changes });
  if (kind === undefined) {
    const choices = choicesFor(
      changes[tag],
      kinds.map(({ properties }) => properties?.[tag].const),
    );
    if (changes[tag] === undefined) report(place, `it needs a ${tag}${choices}`);
    else report(inside(place, tag), `there is no ${tag} ${JSON.stringify(changes[tag])}${choices}`);
    return earlier;
  }
  const kept = Object.entries(earlier).filter(([name]) => shapeWithin(kind, name) !== undefined);
  return mergeFields(kind, Object.fromEntries(kept), changes, place);
}

function mergeList(shape: JsonShape, earlier: unknown, changes: unknown, place: Place, isRestated: boolean): unknown {
  const isOnly = isFields(changes) && Object.keys(changes).join() === 'only';
  const given = isOnly ? changes.only : changes;
  if (!Array.isArray(given) || given.length > 2 * MAX_ENTRIES) {
    report(place, `it must be a list in [ ] of at most ${MAX_ENTRIES} entries`);
    return earlier;
  }
  const at = isOnly ? inside(place, 'only') : place;
  const before = Array.isArray(earlier) ? earlier : [];
  const key = keyOf(shape);
  // A file that holds just [] is one that its author has yet to fill, so it replaces nothing.
  const isWholeList = isOnly || (given.length === 0 && place.path.length > 0) || coversEveryRow(shape, given);
  if (key !== undefined) return mergeEntries(shape, key, before, given, at, isWholeList);
  const ids = mergeIds(isWholeList ? [] : before, given, at);
  if (!shape.emptyMeansAll || isWholeList || earlier === undefined) return ids;
  if (ids.length === 0 && before.length > 0) report(place, 'that leaves it empty, which means everything');
  return before.length === 0 && !isRestated ? before : ids;
}

/** Whether the given ranges of rows are written in full and reach from top to bottom, leaving no room for any other. */
function coversEveryRow(shape: JsonShape, given: unknown[]): boolean {
  const { orderedBy } = shape;
  if (orderedBy === undefined || !given.every(isFields)) return false;
  const stretches = inOrder(given, orderedBy);
  const endOf = (index: number): number => Number(stretches[index + 1]?.[orderedBy] ?? ROCK_ROWS) - 1;
  return (
    stretches[0]?.[orderedBy] === 0 &&
    stretches.every(
      (stretch, index) =>
        isInFull(entryShape(shape), stretch) &&
        ('lastRow' in stretch ? stretch.lastRow === endOf(index) : stretches.length > 1),
    )
  );
}

function inOrder(entries: Fields[], field: string): Fields[] {
  const rank = ({ [field]: value }: Fields): number => (typeof value === 'number' ? value : ROCK_ROWS);
  return entries.toSorted((a, b) => rank(a) - rank(b));
}

function mergeIds(earlier: unknown[], given: unknown[], place: Place): unknown[] {
  const ids = new Set(earlier);
  for (const [index, id] of given.entries()) {
    if (typeof id !== 'string' || !id.startsWith('-')) ids.add(id);
    else if (!ids.delete(id.slice(1)))
      report(inside(place, index), `there is no "${id.slice(1)}" to take out${didYouMean(id.slice(1), [...ids])}`);
  }
  return [...ids];
}

function mergeEntries(
  shape: JsonShape,
  key: string,
  earlier: Fields[],
  given: unknown[],
  place: Place,
  isWholeList: boolean,
): Fields[] {
  let entries = [...earlier];
  const named: Fields[] = [];
  const known = (): unknown[] => entries.map((entry) => entry[key]);
  for (const [index, written] of given.entries()) {
    const at = inside(place, index);
    if (!isFields(written) || !['string', 'number'].includes(typeof written[key])) {
      report(at, `an entry is an object with ${key === 'id' ? 'an' : 'its'} "${key}"`);
      continue;
    }
    const { from, remove = false, ...changes } = written;
    const label = JSON.stringify(changes[key]);
    // A pool or a table of loot may list one thing twice, for different rows: a second mention changes the second.
    const target = entries.find((entry) => entry[key] === changes[key] && !named.includes(entry));
    const start = from === undefined ? target : [...entries, ...earlier].find((entry) => entry[key] === from);
    if (key === 'id' && named.some(({ id }) => id === changes.id)) report(inside(at, key), `${label} is given twice`);
    else if (typeof remove !== 'boolean') report(inside(at, 'remove'), 'it must be true or false');
    else if (remove && target === undefined)
      report(inside(at, key), `there is no ${label} to remove${didYouMean(changes[key], known())}`);
    else if (remove) entries = entries.filter((entry) => entry[key] !== changes[key] || named.includes(entry));
    else if (from !== undefined && start === undefined)
      report(inside(at, 'from'), `there is no ${JSON.stringify(from)} to start from${didYouMean(from, known())}`);
    else {
      const faultsBefore = place.faults.length;
      const entry = merge(entryShape(shape) ?? {}, start, changes, at) as Fields;
      const missing = kindOf(entryShape(shape) ?? {}, entry)?.required?.filter((name) => !(name in entry)) ?? [];
      if (start === undefined && missing.length > 0 && place.faults.length === faultsBefore)
        report(at, `${label} is new${didYouMean(changes[key], known())}, so it needs ${missing.join(', ')}`);
      entries = target === undefined ? [...entries, entry] : entries.with(entries.indexOf(target), entry);
      named.push(entry);
    }
  }
  const merged = isWholeList ? named : entries;
  return shape.orderedBy === undefined ? merged : inOrder(merged, shape.orderedBy);
}
