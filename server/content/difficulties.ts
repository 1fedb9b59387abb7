import type { Content } from '../../shared/content/schema.ts';
import { choicesFor } from './mistakes.ts';

/** What is wrong with the name of a difficulty that somebody asks for, if anything. */
export function difficultyMistake({ balance }: Content, name: string): string | undefined {
  const known = Object.keys(balance.difficulty);
  return known.includes(name) ? undefined : `there is no difficulty ${JSON.stringify(name)}${choicesFor(name, known)}`;
}
