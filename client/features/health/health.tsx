import type { VNode } from 'preact';
import { itemUse } from '../../../shared/content/catalog.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import type { Feature } from '../../tables/features.ts';
import { HudButton } from '../../ui/hud/hud-button.tsx';
import type { Shell } from '../../ui/shell.ts';
import { Icon, Meter } from '../../ui/widgets.tsx';
import { eatBestFood, foodItem } from './food.ts';

function HealthGauge({ shell }: { shell: Shell }): VNode {
  const { me, catalog } = shell.view;
  return (
    <Meter kind="health" share={me.hp / statsOf(catalog, me).maxHp}>
      Health {me.hp}
    </Meter>
  );
}

function FoodSlot({ shell }: { shell: Shell }): VNode | null {
  const { me, catalog } = shell.view;
  const meals = [...me.bag].reduce((sum, [item, count]) => sum + (itemUse(catalog, item, 'food') ? count : 0), 0);
  if (meals === 0) return null;
  return (
    <HudButton class="slot" label="Eat" hint={shell.key('eat')} onPress={() => shell.press('eat')}>
      <Icon shape={foodItem.icon} colour="#e8b98a" />
      <b>{meals}</b>
    </HudButton>
  );
}

export const health: Feature = {
  draw({ view, diggers, overlay }) {
    for (const { mate, at } of diggers) {
      const fill = mate.hp / statsOf(view.catalog, mate).maxHp;
      if (fill > 0 && fill < 1) overlay.draw('bar', at, { colour: 0x7fe08a, radius: 13, breadth: 3, height: 48, fill });
    }
  },
  prompts: (shell) => [{ command: 'eat', whileDown: true, run: () => eatBestFood(shell) }],
  screen: { gauges: HealthGauge, slots: FoodSlot },
};
