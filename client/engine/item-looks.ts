import type { Catalog, ItemUse } from '../../shared/content/catalog.ts';
import type { Item } from '../../shared/content/item-schema.ts';
import type { Shape } from './art/shapes.ts';
import type { Model } from './models/model.ts';

export type UseKind = NonNullable<Item['use']>['kind'];

/** What the dig button does with an item in hand. */
export type InHand =
  | { does: 'shoot' }
  /** With `inLines`, holding the button places one on each tile that the aim passes. */
  | { does: 'place'; preview: Model; inLines: boolean };

/** How an item with a kind of use is shown and held. */
export interface ItemUseLook<Kind extends UseKind> {
  icon: Shape;
  /** A few words to show beside the item's recipe. */
  describe(catalog: Catalog, use: ItemUse<Kind>): string;
  /** Null if the item cannot be held. */
  inHand: InHand | null;
}
