import type { VNode } from 'preact';
import { itemName } from '../../../shared/content/catalog.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import { type Cost, pursesOf, shortfall } from '../../../shared/game/costs.ts';
import { richestBand } from '../../../shared/game/goal.ts';
import type { GameView } from '../../../shared/game/view.ts';
import type { Items } from '../../../shared/state/codecs.ts';
import type { Shell } from '../shell.ts';
import { CostList } from '../widgets.tsx';

interface Advice {
  title: string;
  hint: string;
  cost?: Cost;
  purses?: Items[];
}

function whereToFind(view: GameView, missing: Cost): string {
  const [item] = Object.keys(missing);
  const name = itemName(view.catalog, item);
  const band = richestBand(view, item);
  const prop = view.catalog.content.materials.find(
    (material) => material.item === item && /tree|boulder/.test(material.kind),
  );
  if (view.stash.has(item) && havenAt(view, view.me) === undefined) return `There is ${name} in the stash.`;
  if (band !== undefined) return `${name} is richest in ${band.name}, at depth ${band.firstRow} to ${band.lastRow}.`;
  return prop === undefined ? '' : `Break a ${prop.name.toLowerCase()} near camp for ${name}.`;
}

function advise(shell: Shell): Advice {
  const { view, game } = shell;
  const { goal } = game;
  const { me, terrain } = view;
  const press = (control: 'bag' | 'recall' | 'interact', words: string): string =>
    shell.key(control) ? `${words} (${shell.key(control)})` : words;
  if (me.bag.size === 0 && me.picks.size === 0 && view.graves.size === 0) {
    const hint =
      game.devices.device.value === 'touch'
        ? 'Drag on the left to walk. Drag on the right, toward the earth, to dig.'
        : `Walk with ${shell.key('walk')}. Aim at the earth and hold ${shell.key('dig')}.`;
    return { title: 'Dig in', hint };
  }
  if (goal.type === 'won')
    return {
      title: 'The Heart is lit',
      hint: 'The deep is yours. Light the other lanterns, or ask the Astrolabe for strange ores.',
    };
  const purses = goal.type === 'pick' ? [me.bag, view.stash] : pursesOf(view, me);
  const missing = shortfall(goal.cost, purses);
  const advice = (title: string, ready: string): Advice => ({
    title,
    hint: missing === undefined ? ready : whereToFind(view, missing),
    cost: goal.cost,
    purses,
  });
  if (goal.type === 'repair')
    return advice(`Repair your ${goal.tool.name}`, `${press('bag', 'Open your bag')} to repair it.`);
  if (goal.type === 'pick') {
    const ready =
      havenAt(view, me) === undefined
        ? `Go to camp or a lit lantern, or ${press('recall', 'recall')}.`
        : `${press('bag', 'Open your bag')} and craft it.`;
    return advice(`Craft ${/^[aeiou]/i.test(goal.tool.name) ? 'an' : 'a'} ${goal.tool.name}`, ready);
  }
  const { level, genesis } = terrain.generator;
  if (view.stands.has(goal.hub)) return { title: 'Hold the lantern', hint: 'Stay in its cavern, and beat what comes.' };
  const title =
    goal.hub === level.heart
      ? 'Light the Heart'
      : `Light a lantern in the ${genesis.layers[level.hubs[goal.hub].band].name}`;
  return advice(title, `Follow the marker, and ${press('interact', 'light it')}.`);
}

export function GoalCard({ shell }: { shell: Shell }): VNode {
  const { title, hint, cost, purses = [] } = advise(shell);
  return (
    <section class="goal" aria-label="Next goal">
      <h2>{title}</h2>
      {cost && <CostList catalog={shell.view.catalog} cost={cost} purses={purses} />}
      <p>{hint}</p>
    </section>
  );
}
