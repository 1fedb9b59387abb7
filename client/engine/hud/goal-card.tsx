import type { VNode } from 'preact';
import { countIn } from '../../../shared/game/costs.ts';
import { useSteady } from '../ui/steady.ts';
import type { HudContext } from './hud-context.ts';
import { CostList } from './items.tsx';

export function GoalCard({ context }: { context: HudContext }): VNode | null {
  const { title, hint, isUrgent, cost, held, isDown } = useSteady(() => {
    const { title, hint, isUrgent, price } = context.advice.value;
    const held = price && Object.keys(price.cost).map((item) => [item, countIn(price.purses, item)] as const);
    return { title, hint, isUrgent, cost: price?.cost, held, isDown: context.view.me.hp === 0 };
  });
  // A player who is down can follow no advice.
  if (isDown) return null;
  return (
    <section class={isUrgent ? 'goal order' : 'goal'} aria-label="Next goal">
      <h2>{title}</h2>
      {cost && <CostList context={context} cost={cost} purses={[new Map(held)]} />}
      <p>{hint}</p>
    </section>
  );
}
