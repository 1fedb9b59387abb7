import { PlainError } from '../plain-error.ts';

/** Content that cannot be loaded. Each of its `mistakes` is one line: the file, the place and the cause. */
export class BadContent extends PlainError {
  constructor(readonly mistakes: string[]) {
    super(
      mistakes.length === 1
        ? mistakes[0]
        : `${mistakes[0]} (and ${mistakes.length - 1} more: see deepwick content check)`,
    );
  }
}

/** The edits that turn one word into another, where swapping two neighbours is one edit. */
function editDistance(a: string, b: string): number {
  const table = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    table[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      table[i][j] = Math.min(
        table[i - 1][j] + 1,
        table[i][j - 1] + 1,
        table[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]),
        isSwap ? table[i - 2][j - 2] + 1 : Infinity,
      );
    }
  }
  return table[a.length][b.length];
}

/** A hint such as ` (did you mean "colour"?)` if a word looks like a typo of a known one, and otherwise ''. */
export function didYouMean(word: unknown, known: readonly unknown[]): string {
  if (typeof word !== 'string') return '';
  const mostEdits = word.length > 5 ? 2 : 1;
  const [nearest] = known
    .map(String)
    .filter((other) => other !== word && Math.abs(other.length - word.length) <= mostEdits)
    .map((other) => ({ other, edits: editDistance(word.toLowerCase(), other.toLowerCase()) }))
    .filter(({ edits }) => edits <= mostEdits)
    .sort((a, b) => a.edits - b.edits);
  return nearest === undefined ? '' : ` (did you mean "${nearest.other}"?)`;
}

/** The near miss if there is one, and else all the choices. */
export function choicesFor(word: unknown, known: readonly unknown[]): string {
  return didYouMean(word, known) || ` (choose from ${known.join(', ')})`;
}
