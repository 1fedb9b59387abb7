import type { VNode } from 'preact';
import { type Catalog, itemName } from '../../../shared/content/catalog.ts';
import type { Recipe } from '../../../shared/features/crafting/content.ts';
import { priceOf, recipesInReach } from '../../../shared/features/crafting/recipes.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import { pursesOf, shortfall } from '../../../shared/game/costs.ts';
import type { Context } from '../../engine/context.ts';
import { CostList, ItemIcon } from '../../engine/hud/items.tsx';
import { Meter } from '../../engine/ui/widgets.tsx';
import { BagAndStash } from './stash.tsx';

/** How many the second button beside a recipe crafts. */
const BATCH = 5;

function purposeOf(context: Context, id: string): string {
  const { catalog } = context.session.view;
  const tool = catalog.tools.get(id);
  const use = catalog.items.get(id)?.use;
  if (tool !== undefined) return `for the whole crew: ${tool.speed}× speed, hits for ${tool.damage}`;
  return use === undefined ? '' : context.itemUseLook(use).describe(catalog, use);
}

/** Recipes that make the same thing are told apart by what they take. */
function recipeName(catalog: Catalog, { id, makes, cost }: Recipe): string {
  const hasTwin = [...catalog.recipes.values()].some((other) => other.id !== id && other.makes === makes);
  return itemName(catalog, makes) + (hasTwin ? ` from ${itemName(catalog, Object.keys(cost)[0])}` : '');
}

function Recipes({ context }: { context: Context }): VNode {
  const { view } = context;
  const { catalog, me } = view;
  const isAtHaven = havenAt(view, me) !== undefined;
  const purses = pursesOf(view, me);
  const isAffordable = (recipe: Recipe, times = 1): boolean => {
    const cost = Object.entries(priceOf(view, recipe)).map(([item, count]) => [item, count * times]);
    return shortfall(Object.fromEntries(cost), purses) === undefined;
  };
  const craft = ({ id }: Recipe, times = 1): void => {
    for (let made = 0; made < times; made++) context.act({ type: 'craft', recipe: id });
  };
  return (
    <section>
      <h3>Craft</h3>
      {recipesInReach(view).map((recipe) => (
        <div class="row" key={recipe.id}>
          <ItemIcon context={context} id={recipe.makes} />
          <div>
            <b>
              {recipe.count > 1 && `${recipe.count} × `}
              {recipeName(catalog, recipe)}
            </b>{' '}
            <small>{purposeOf(context, recipe.makes)}</small>
            <CostList context={context} cost={priceOf(view, recipe)} purses={purses} />
          </div>
          {!catalog.tools.has(recipe.makes) && (
            <button
              type="button"
              data-repeats
              aria-label={`${BATCH} × ${recipeName(catalog, recipe)}`}
              disabled={!isAffordable(recipe, BATCH) || !(recipe.anywhere || isAtHaven)}
              onClick={() => craft(recipe, BATCH)}
            >
              ×{BATCH}
            </button>
          )}
          <button
            type="button"
            class="primary"
            data-repeats={!catalog.tools.has(recipe.makes)}
            aria-label={`Craft ${recipeName(catalog, recipe)}`}
            disabled={!isAffordable(recipe) || !(recipe.anywhere || isAtHaven)}
            onClick={() => craft(recipe)}
          >
            {recipe.anywhere || isAtHaven ? 'Craft' : 'At camp'}
          </button>
        </div>
      ))}
      <small>More recipes appear as your picks reach new ores.</small>
    </section>
  );
}

function Picks({ context }: { context: Context }): VNode {
  const { view } = context;
  const { catalog, me } = view;
  const purses = pursesOf(view, me);
  const owned = [...catalog.tools.values()].filter(({ id }) => me.picks.has(id)).reverse();
  return (
    <>
      {owned.map(({ id, name, durability, repair }) => (
        <div class="row" key={id}>
          <ItemIcon context={context} id={id} />
          <div>
            <Meter kind="pick" share={(me.picks.get(id) ?? 0) / durability}>
              {name} {me.picks.get(id)}/{durability}
            </Meter>
            <CostList context={context} cost={repair} purses={purses} />
          </div>
          <button
            type="button"
            aria-label={`Repair ${name}`}
            disabled={me.picks.get(id) === durability || shortfall(repair, purses) !== undefined}
            onClick={() => context.act({ type: 'repairPick', tool: id })}
          >
            Repair
          </button>
        </div>
      ))}
    </>
  );
}

export function BagPanel({ context }: { context: Context }): VNode {
  return (
    <div class="columns">
      <Recipes context={context} />
      <section>
        <BagAndStash context={context} />
        {context.view.me.picks.size > 0 && <h3>Picks</h3>}
        <Picks context={context} />
        <label class="field">
          Lay the wick as I walk
          <input
            type="checkbox"
            checked={context.view.me.laysWick}
            onChange={(event) => context.act({ type: 'layWick', on: event.currentTarget.checked })}
          />
        </label>
      </section>
    </div>
  );
}
