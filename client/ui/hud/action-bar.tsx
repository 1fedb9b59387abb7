import type { VNode } from 'preact';
import { itemUse } from '../../../shared/content/catalog.ts';
import { pursesOf } from '../../../shared/game/costs.ts';
import { GLYPHS } from '../../art/shapes.ts';
import { holdableItems } from '../../input/hands.ts';
import { offersAround } from '../offers.ts';
import type { Shell } from '../shell.ts';
import { CostList, Icon, ItemIcon, Meter } from '../widgets.tsx';
import { HudButton } from './hud-button.tsx';

/** What can be done here, health, and what is at hand. */
export function ActionBar({ shell }: { shell: Shell }): VNode {
  const { view, game } = shell;
  const { me, catalog } = view;
  const { held } = game.hands;
  const tool = catalog.tools.get(me.tool);
  const food = [...me.bag].reduce((sum, [item, count]) => sum + (itemUse(catalog, item, 'food') ? count : 0), 0);
  const slot = (id: string, index: number, label: string, face: VNode): VNode => (
    <HudButton
      key={id}
      class={held.value === id ? 'slot held' : 'slot'}
      label={label}
      hint={game.devices.device.value === 'keyboard' && index < 6 ? String(index + 1) : ''}
      onPress={() => {
        held.value = id;
      }}
    >
      {face}
    </HudButton>
  );
  const pick = tool ? (
    <>
      <ItemIcon catalog={catalog} id={tool.id} />
      <Meter kind="wear" share={(me.picks.get(tool.id) ?? 0) / tool.durability} />
    </>
  ) : (
    <Icon shape={GLYPHS.hand} colour="#f2c29a" />
  );
  return (
    <div class="action-bar">
      <div class="offers">
        {offersAround(shell).map(({ command, label, cost, take }) => (
          <HudButton key={command} hint={shell.key(command)} onPress={take}>
            {label}
            {cost && <CostList catalog={catalog} cost={cost} purses={pursesOf(view, me)} />}
          </HudButton>
        ))}
      </div>
      <Meter kind="health" share={me.hp / catalog.balance.player.hp}>
        Health {me.hp}
      </Meter>
      <div class="slots">
        {slot('', 0, tool?.name ?? 'Bare hands', pick)}
        {holdableItems(view).map(({ id, name }, index) =>
          slot(
            id,
            index + 1,
            name,
            <>
              <ItemIcon catalog={catalog} id={id} />
              <b>{me.bag.get(id)}</b>
            </>,
          ),
        )}
        {food > 0 && (
          <HudButton class="slot" label="Eat" hint={shell.key('eat')} onPress={() => shell.press('eat')}>
            <Icon shape={GLYPHS.food} colour="#e8b98a" />
            <b>{food}</b>
          </HudButton>
        )}
      </div>
    </div>
  );
}
