import type { VNode } from 'preact';
import { itemUse } from '../../../shared/content/catalog.ts';
import { spendable } from '../../../shared/game/costs.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import type { Context } from '../../engine/context.ts';
import type { Feature } from '../../engine/feature.ts';
import { HudButton } from '../../engine/hud/hud-button.tsx';
import { Icon, Meter } from '../../engine/ui/widgets.tsx';
import { wholeSeconds } from '../../engine/ui/words.ts';
import { drawHealth } from './draw.ts';
import { eatBestFood, foodItem } from './food.ts';

const LOW_SHARE = 0.3;

function HealthGauge({ context }: { context: Context }): VNode {
  const { me, catalog } = context.view;
  const share = me.hp / statsOf(catalog, me).maxHp;
  return (
    <Meter kind={share > 0 && share <= LOW_SHARE ? 'health low' : 'health'} share={share}>
      Health {me.hp}
    </Meter>
  );
}

function FoodSlot({ context }: { context: Context }): VNode | null {
  const { me, catalog, tick } = context.view;
  const wait = Math.max(0, wholeSeconds(me.hungryTick - tick));
  const meals = [...spendable(context.view, me)].reduce(
    (sum, [item, count]) => sum + (itemUse(catalog, item, 'food') ? count : 0),
    0,
  );
  if (meals === 0) return null;
  return (
    <HudButton class="slot" label="Eat" repeats hint={context.key('eat')} onPress={() => context.press('eat')}>
      <Icon shape={foodItem.icon} colour={wait > 0 ? '#5a4a3c' : '#e8b98a'} />
      {wait > 0 && <span class="wait">{wait} s</span>}
      <b>{meals}</b>
    </HudButton>
  );
}

export const health: Feature = {
  draw: drawHealth,
  prompts: (context) => [{ press: 'eat', whileDown: true, run: () => eatBestFood(context) }],
  screen: { gauges: HealthGauge, slots: FoodSlot },
};
