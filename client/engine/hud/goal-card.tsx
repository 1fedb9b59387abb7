import type { VNode } from 'preact';
import type { HudContext } from './hud-context.ts';
import { CostList } from './items.tsx';

export function GoalCard({ context }: { context: HudContext }): VNode | null {
  const { title, hint, price, isUrgent } = context.advice.value;
  // A player who is down can follow no advice.
  if (context.view.me.hp === 0) return null;
  return (
    <section class={isUrgent ? 'goal order' : 'goal'} aria-label="Next goal">
      <h2>{title}</h2>
      {price && <CostList context={context} {...price} />}
      <p>{hint}</p>
    </section>
  );
}
