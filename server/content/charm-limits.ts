import type { Mistake, Path } from '../../shared/content/check-terrain.ts';
import type { Content } from '../../shared/content/schema.ts';
import { FAMILIES, type Power } from '../../shared/features/charms/content.ts';
import { baseStats, boundsOf } from '../../shared/game/stats.ts';

const rounded = (value: number): number => Number(value.toFixed(4));

/** The game holds each stat within bounds, so an effect that passes them by itself does not do what it says. */
function overreach(
  { balance }: Content,
  effects: Power['effects'],
  index: number,
  canBeStrengthened: boolean,
): string | undefined {
  const { stat, add, when } = effects[index];
  const [least, most] = boundsOf(stat);
  for (const light of when === 'always' ? (['lit', 'dark'] as const) : [when]) {
    const base = baseStats(balance, light === 'lit' ? 'lit' : 'lamp')[stat];
    const added = effects
      .filter((other) => other.stat === stat && (other.when === 'always' || other.when === light))
      .reduce((sum, other) => sum + other.add, 0);
    const takes = (times: number): string => `takes ${stat} from ${base} to ${rounded(base + times * added)}`;
    if (add > 0 && base + added > most) return `it ${takes(1)}, and the game allows at most ${most}`;
    if (add < 0 && base + added < least) return `it ${takes(1)}, and the game allows at least ${least}`;
    // Reaching the top is only a waste, but a player pays to strengthen a charm, and must not be crippled by it.
    if (add < 0 && canBeStrengthened && stat !== 'harm' && base + 2 * added < least)
      return `strengthened, it ${takes(2)}, and the game allows at least ${least}`;
  }
}

/** Charms, and the powers of their sets, that cannot do what they say. */
export function impossibleCharms(content: Content): Mistake[] {
  const check = ({ effects, text }: Power, file: 'charms' | 'balance', ...path: Path): Mistake[] => [
    ...effects.flatMap((_, index) => {
      const cause = overreach(content, effects, index, file === 'charms');
      return cause === undefined ? [] : { file, path: [...path, 'effects', index, 'add'], cause };
    }),
    ...[...text.matchAll(/\{(\w+)\}/g)]
      .filter(([, name]) => !effects.some(({ stat }) => stat === name))
      .map(([braces]) => ({ file, path: [...path, 'text'], cause: `${braces} names none of its effects` })),
  ];
  return [
    ...content.charms.flatMap((charm, index) => check(charm, 'charms', index)),
    ...FAMILIES.flatMap((family) =>
      check(content.balance.charms.powers[family], 'balance', 'charms', 'powers', family),
    ),
  ];
}
