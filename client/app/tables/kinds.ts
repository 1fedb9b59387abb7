import type { Catalog } from '../../../shared/content/catalog.ts';
import type { Fixture } from '../../../shared/game/fixtures.ts';
import type { FixtureLook } from '../../engine/feature.ts';
import type { InHand, ItemUseLook, UseKind } from '../../engine/item-looks.ts';
import { gasLook, springLook } from '../../features/discoveries/discoveries.ts';
import { excavator } from '../../features/excavator/excavator.ts';
import { foodItem } from '../../features/health/food.ts';
import { rangedItem } from '../../features/shots/shots.ts';
import { torch } from '../../features/torches/torch.ts';
import { rootItem, wall } from '../../features/walls/wall.ts';

/** The kinds that are both an item and a fixture. A new machine goes here. */
const PLACEABLES = { wall, torch, excavator };

const FIXTURE_LOOKS: { [Kind in Fixture['kind']]: FixtureLook<Kind> } = {
  ...PLACEABLES,
  spring: springLook,
  gas: gasLook,
};

const ITEM_USE_LOOKS: { [Kind in UseKind]: ItemUseLook<Kind> } = {
  ...PLACEABLES,
  food: foodItem,
  root: rootItem,
  ranged: rangedItem,
};

export function fixtureLook<Kind extends Fixture['kind']>({ kind }: { kind: Kind }): FixtureLook<Kind> {
  return FIXTURE_LOOKS[kind];
}

export function itemUseLook<Kind extends UseKind>({ kind }: { kind: Kind }): ItemUseLook<Kind> {
  return ITEM_USE_LOOKS[kind];
}

export function inHandOf(catalog: Catalog, item: string): InHand | null {
  const use = catalog.items.get(item)?.use;
  return use === undefined ? null : itemUseLook(use).inHand;
}
