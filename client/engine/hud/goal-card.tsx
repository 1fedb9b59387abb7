import type { VNode } from 'preact';
import type { HudContext } from './hud-context.ts';
import { CostList } from './items.tsx';

export function GoalCard({ context }: { context: HudContext }): VNode {
  const { title, hint, price } = context.advice.value;
  return (
    <section class="goal" aria-label="Next goal">
      <h2>{title}</h2>
      {price && <CostList context={context} {...price} />}
      <p>{hint}</p>
    </section>
  );
}
