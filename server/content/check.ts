import type { z } from 'zod';
import { checkGenesis, type Mistake, type Path } from '../../shared/content/check-terrain.ts';
import type { Registry } from '../../shared/content/fields.ts';
import { type Content, contentSchema } from '../../shared/content/schema.ts';
import type { Cost } from '../../shared/game/costs.ts';
import { impossibleCharms } from './charm-limits.ts';
import type { UncheckedContent } from './lay-mods.ts';
import { choicesFor, didYouMean } from './mistakes.ts';
import { obtainable } from './obtainable.ts';
import { isFields, partsOf } from './shapes.ts';
import { findUnreachable } from './unreachable.ts';

const ENTRY_NAMES: Record<Registry, string> = {
  items: 'item',
  tools: 'tool',
  materials: 'material',
  enemies: 'enemy',
  layers: 'band',
};

export const MISSING = 'it is missing';

/** The result of checking: playable content with its warnings, or the mistakes that keep it from loading. */
export interface ContentCheck {
  content?: Content;
  mistakes: Mistake[];
}

/** Each check may assume what those before it have found true. */
export function checkContent(draft: UncheckedContent): ContentCheck {
  const { data: content, error } = contentSchema.safeParse(draft, { reportInput: true });
  if (content === undefined) return { mistakes: error.issues.map(mistakeOf) };
  for (const check of [checkReferences, checkValues, checkProgression]) {
    const mistakes = check(content);
    if (mistakes.length > 0) return { mistakes };
  }
  return { content, mistakes: [...findUnreachable(content), ...impossibleCharms(content)] };
}

function mistakeOf(issue: z.core.$ZodIssue): Mistake {
  const [file, ...path] = issue.path as [keyof Content, ...Path];
  return { file, path, cause: causeOf(issue) };
}

function causeOf(issue: z.core.$ZodIssue): string {
  if (issue.code === 'invalid_key') return issue.issues[0].message;
  if (issue.input === undefined) return MISSING;
  if (issue.code === 'invalid_value')
    return `${JSON.stringify(issue.input)} is not a choice${choicesFor(issue.input, issue.values)}`;
  const isQuoted = issue.code === 'invalid_type' && typeof issue.input === 'string';
  if (isQuoted && ['number', 'boolean'].includes(issue.expected))
    return `it must be a ${issue.expected}, with no quotes`;
  return issue.message;
}

function checkReferences(content: Content): Mistake[] {
  return partsOf(content).flatMap(({ file, path, value, shape: { refersTo } }) => {
    if (refersTo === undefined) return [];
    const known: unknown[] = refersTo.flatMap((registry) => content[registry].map(({ id }) => id));
    if (known.includes(value)) return [];
    const what = refersTo.map((registry) => ENTRY_NAMES[registry]).join(' or ');
    return { file, path, cause: `there is no ${what} "${value}"${didYouMean(value, known)}` };
  });
}

function checkValues(content: Content): Mistake[] {
  const mistakes = checkGenesis({ ...content, materialIds: content.materials.map(({ id }) => id) });
  for (const { file, path, value } of partsOf(content)) {
    if (!isFields(value)) continue;
    const report = (field: string, cause: string): number => mistakes.push({ file, path: [...path, field], cause });
    // Every object has a `constructor`, so as the key of a cost it would always seem present.
    if (value.id === 'constructor') report('id', 'the id "constructor" is taken');
    if (file === 'tools' && content.items.some(({ id }) => id === value.id)) report('id', 'an item has this id');
    if ('weight' in value && Number(value.min) > Number(value.max)) report('min', 'it is above max');
  }
  for (const [index, { yieldWeights }] of content.materials.entries()) {
    if (yieldWeights?.every((weight) => weight === 0))
      mistakes.push({ file: 'materials', path: [index, 'yieldWeights'], cause: 'every weight is zero' });
  }
  return mistakes;
}

/** Checks that every pick, and the Heart's fuel, can be obtained without luck. */
function checkProgression(content: Content): Mistake[] {
  const had = obtainable(content, { isLucky: false });
  const lacking = (cost: Cost): string | undefined => Object.keys(cost).find((id) => !had.has(id));
  const picks = content.tools.toSorted((a, b) => a.tier - b.tier);
  const pick = picks.find(({ id }) => !had.has(id));
  if (pick !== undefined) {
    const at = content.recipes.findIndex(({ makes }) => makes === pick.id);
    if (at < 0) return [{ file: 'tools', path: [content.tools.indexOf(pick)], cause: `no recipe makes "${pick.id}"` }];
    const item = lacking(content.recipes[at].cost) ?? '';
    const means = pick === picks[0] ? 'bare hands do not' : 'no earlier pick can';
    const cause = `"${pick.id}" cannot be crafted: ${means} reach "${item}"`;
    return [{ file: 'recipes', path: [at, 'cost', item], cause }];
  }
  const fuel = lacking(content.lanterns.heart.fuel);
  if (fuel === undefined) return [];
  const cause = `the Heart cannot be lit: no pick can reach "${fuel}"`;
  return [{ file: 'lanterns', path: ['heart', 'fuel', fuel], cause }];
}
