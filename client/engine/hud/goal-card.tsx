import type { VNode } from 'preact';
import type { Shell } from '../../app/shell.ts';
import { CostList } from '../ui/widgets.tsx';

export function GoalCard({ shell }: { shell: Shell }): VNode {
  const { title, hint, price } = shell.advice.value;
  return (
    <section class="goal" aria-label="Next goal">
      <h2>{title}</h2>
      {price && <CostList catalog={shell.view.catalog} {...price} />}
      <p>{hint}</p>
    </section>
  );
}
