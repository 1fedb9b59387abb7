import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { itemName } from '../../../shared/content/catalog.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import type { Items } from '../../../shared/state/codecs.ts';
import type { Context } from '../../engine/context.ts';
import { ItemIcon } from '../../engine/hud/items.tsx';

/** How much of a pile one press moves. */
const PORTIONS = {
  All: (count: number) => count,
  Half: (count: number) => Math.ceil(count / 2),
  One: () => 1,
};
type Portion = keyof typeof PORTIONS;

interface PilesProps {
  context: Context;
  items: Items;
  verb: string;
  repeats: boolean;
  onPress?(event: MouseEvent, item: string, count: number): void;
}

/** An emptied pile keeps its place until the panel closes, so that no other slides under the pointer. */
function Piles({ context, items, verb, repeats, onPress }: PilesProps): VNode {
  const { catalog } = context.session.view;
  const [seen] = useState(() => new Set<string>());
  for (const item of items.keys()) seen.add(item);
  return (
    <div class="piles">
      {seen.size === 0 && <small>Empty.</small>}
      {[...seen].map((item) => {
        const count = items.get(item) ?? 0;
        return (
          <button
            type="button"
            key={item}
            data-repeats={repeats}
            class={count === 0 ? 'emptied' : undefined}
            disabled={onPress === undefined}
            aria-label={`${verb} ${itemName(catalog, item)}, ${count}`}
            onClick={(event) => count > 0 && onPress?.(event, item, count)}
          >
            <ItemIcon context={context} id={item} />
            <b>{count}</b>
            <small>{itemName(catalog, item)}</small>
          </button>
        );
      })}
    </div>
  );
}

export function BagAndStash({ context }: { context: Context }): VNode {
  const { view } = context;
  const { me } = view;
  const [portion, setPortion] = useState<Portion>('All');
  const isAtHaven = havenAt(view, me) !== undefined;
  const mover = (type: 'store' | 'take') => (event: MouseEvent, item: string, held: number) =>
    context.act({ type, item, count: PORTIONS[event.shiftKey ? 'Half' : portion](held) });
  return (
    <>
      <h3>Bag</h3>
      <Piles
        context={context}
        items={me.bag}
        repeats={portion === 'One'}
        verb="Store"
        onPress={isAtHaven ? mover('store') : undefined}
      />
      {isAtHaven && (
        <div class="row choices">
          <small>How many to store or take</small>
          {(Object.keys(PORTIONS) as Portion[]).map((each) => (
            <button type="button" key={each} aria-pressed={each === portion} onClick={() => setPortion(each)}>
              {each}
            </button>
          ))}
        </div>
      )}
      <h3>
        Crew stash
        {isAtHaven && (
          <button type="button" onClick={() => context.act({ type: 'storeAll' })}>
            Store all materials
          </button>
        )}
      </h3>
      <Piles
        context={context}
        items={view.stash}
        repeats={portion === 'One'}
        verb="Take"
        onPress={isAtHaven ? mover('take') : undefined}
      />
      <small>
        In the wick's light, your ore goes to the stash and the stash pays.
        {!isAtHaven && ' Storing, taking and most recipes are at camp and at any lit lantern.'}
      </small>
    </>
  );
}
