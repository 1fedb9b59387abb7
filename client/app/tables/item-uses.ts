import type { Catalog, ItemUse } from '../../../shared/content/catalog.ts';
import type { Item } from '../../../shared/content/item-schema.ts';
import type { Shape } from '../../engine/art/shapes.ts';
import type { Model } from '../../engine/models/model.ts';
import { excavatorItem } from '../../features/excavator/excavator.ts';
import { foodItem } from '../../features/health/food.ts';
import { rangedItem } from '../../features/shots/shots.ts';
import { torchItem } from '../../features/torches/torch.ts';
import { rootItem, wallItem } from '../../features/walls/wall.ts';

type UseKind = NonNullable<Item['use']>['kind'];

/** What the dig button does with an item in hand. */
export type InHand =
  | { does: 'shoot' }
  /** With `inLines`, holding the button places one on each tile that the aim passes. */
  | { does: 'place'; preview: Model; inLines: boolean };

/** How an item with a kind of use is shown and held. */
export interface ItemUseLook<Kind extends UseKind> {
  icon: Shape;
  /** A few words beside its recipe. */
  describe(catalog: Catalog, use: ItemUse<Kind>): string;
  /** Null if it cannot be held. */
  inHand: InHand | null;
}

const ITEM_USE_LOOKS: { [Kind in UseKind]: ItemUseLook<Kind> } = {
  food: foodItem,
  torch: torchItem,
  wall: wallItem,
  root: rootItem,
  excavator: excavatorItem,
  ranged: rangedItem,
};

export function itemUseLook<Kind extends UseKind>({ kind }: { kind: Kind }): ItemUseLook<Kind> {
  return ITEM_USE_LOOKS[kind];
}

export function inHandOf(catalog: Catalog, item: string): InHand | null {
  const use = catalog.items.get(item)?.use;
  return use === undefined ? null : itemUseLook(use).inHand;
}
