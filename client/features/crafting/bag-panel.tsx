import type { VNode } from 'preact';
import { type Catalog, itemName } from '../../../shared/content/catalog.ts';
import type { Recipe } from '../../../shared/features/crafting/content.ts';
import { bestOwnedTool } from '../../../shared/features/digging/dig-rules.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import { pursesOf, shortfall } from '../../../shared/game/costs.ts';
import { itemUseLook } from '../../tables/item-uses.ts';
import type { Shell } from '../../ui/shell.ts';
import { useSinglePress } from '../../ui/single-press.ts';
import { CostList, ItemIcon, Meter } from '../../ui/widgets.tsx';
import { BagAndStash } from './stash.tsx';

function purposeOf(catalog: Catalog, id: string): string {
  const tool = catalog.tools.get(id);
  const use = catalog.items.get(id)?.use;
  if (tool !== undefined) return `${tool.speed}× speed, hits for ${tool.damage}`;
  return use === undefined ? '' : itemUseLook(use).describe(catalog, use);
}

function Recipes({ shell }: { shell: Shell }): VNode {
  const { view } = shell;
  const { catalog, me } = view;
  const once = useSinglePress();
  const isAtHaven = havenAt(view, me) !== undefined;
  const purses = pursesOf(view, me);
  const owned = bestOwnedTool(view);
  const nextTool = [...catalog.tools.values()].find(({ tier }) => tier > (owned?.tier ?? -1));
  const isAffordable = (recipe: Recipe): boolean => shortfall(recipe.cost, purses) === undefined;
  const isShown = (recipe: Recipe): boolean =>
    !catalog.tools.has(recipe.makes) ||
    recipe.makes === nextTool?.id ||
    (isAffordable(recipe) && !me.picks.get(recipe.makes));
  return (
    <section>
      <h3>Craft</h3>
      {catalog.content.recipes.filter(isShown).map((recipe) => (
        <div class="row" key={recipe.id}>
          <ItemIcon catalog={catalog} id={recipe.makes} />
          <div>
            <b>
              {recipe.count > 1 && `${recipe.count} × `}
              {itemName(catalog, recipe.makes)}
            </b>{' '}
            <small>{purposeOf(catalog, recipe.makes)}</small>
            <CostList catalog={catalog} cost={recipe.cost} purses={purses} />
          </div>
          <button
            type="button"
            class="primary"
            aria-label={`Craft ${itemName(catalog, recipe.makes)}`}
            disabled={!isAffordable(recipe) || !(recipe.anywhere || isAtHaven)}
            onClick={once(() => shell.act({ type: 'craft', recipe: recipe.id }))}
          >
            {recipe.anywhere || isAtHaven ? 'Craft' : 'At camp'}
          </button>
        </div>
      ))}
    </section>
  );
}

function Picks({ shell }: { shell: Shell }): VNode {
  const { view } = shell;
  const { catalog, me } = view;
  const once = useSinglePress();
  const purses = pursesOf(view, me);
  const owned = [...catalog.tools.values()].filter(({ id }) => me.picks.has(id)).reverse();
  return (
    <>
      {owned.map(({ id, name, durability, repair }) => (
        <div class="row" key={id}>
          <ItemIcon catalog={catalog} id={id} />
          <div>
            <Meter kind="pick" share={(me.picks.get(id) ?? 0) / durability}>
              {name} {me.picks.get(id)}/{durability}
            </Meter>
            <CostList catalog={catalog} cost={repair} purses={purses} />
          </div>
          <button
            type="button"
            aria-label={`Repair ${name}`}
            disabled={me.picks.get(id) === durability || shortfall(repair, purses) !== undefined}
            onClick={once(() => shell.act({ type: 'repairPick', tool: id }))}
          >
            Repair
          </button>
        </div>
      ))}
    </>
  );
}

export function BagPanel({ shell }: { shell: Shell }): VNode {
  return (
    <div class="columns">
      <Recipes shell={shell} />
      <section>
        <BagAndStash shell={shell} />
        {shell.view.me.picks.size > 0 && <h3>Picks</h3>}
        <Picks shell={shell} />
      </section>
    </div>
  );
}
