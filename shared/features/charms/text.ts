import type { Charm, CharmStat } from './content.ts';

/** The stats that are factors or shares, and so are shown as percentages. */
const SHARES: readonly CharmStat[] = [
  'digSpeed',
  'power',
  'shotPower',
  'harm',
  'oreYield',
  'lodeBonus',
  'machineSpeed',
];

/** A charm's text with its numbers filled in from its effects, so that it stays true under a mod and when strengthened. */
export function describeCharm({ text, effects }: Pick<Charm, 'text' | 'effects'>, isStrengthened = false): string {
  return effects.reduce((filled, { stat, add }) => {
    const size = Math.abs(isStrengthened ? 2 * add : add);
    return filled.replaceAll(`{${stat}}`, SHARES.includes(stat) ? `${Math.round(100 * size)}%` : `${size}`);
  }, text);
}
