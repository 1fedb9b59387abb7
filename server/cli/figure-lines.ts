import type { GameFigures } from '../simulator/figures.ts';
import { table } from './options.ts';

/** The tables that `simulate` and `replay` print. */
export function figureLines({ firsts, timeShares, ...figures }: GameFigures): string[] {
  return [
    ...table([
      ...Object.entries(figures).map(([name, value]) => [name, String(value)]),
      ...Object.entries(timeShares).map(([name, share]) => [name, `${Math.round(share * 100)}% of the time`]),
    ]),
    '',
    ...table([['FIRST', 'AT MINUTE'], ...Object.entries(firsts)]),
  ];
}
