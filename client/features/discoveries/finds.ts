import type { Catalog } from '../../../shared/content/catalog.ts';
import type { Material } from '../../../shared/content/terrain-schema.ts';
import type { Pocket } from '../../../shared/features/discoveries/content.ts';
import type { Shape } from '../../engine/art/shapes.ts';
import type { Model } from '../../engine/models/model.ts';
import { CHEST } from '../scenery/scenery-models.ts';
import { GEODE, LOST_CAMP, NEST } from './models.ts';

interface FindLook {
  model: Model;
  /** Its icon on the map. */
  shape: Shape;
}

const PLAIN_CHEST: FindLook = { model: CHEST, shape: { d: 'M2 11c0-9 20-9 20 0zM2 13h8v3h4v-3h8v8H2z' } };

const FIND_LOOKS: Record<Pocket['effect'], FindLook> = {
  loot: { model: GEODE, shape: { d: 'M6 3h12l5 7-11 13L1 10z' } },
  ambush: { model: NEST, shape: { d: 'M1 15h22c-2 9-20 9-22 0zM4 13c0-12 7-12 7 0zM13 13c0-12 7-12 7 0z' } },
  spring: { model: LOST_CAMP, shape: { d: 'M12 4L2 20h20zM12 13v7', stroke: 2.6 } },
  gas: PLAIN_CHEST,
};

/** A find's look is chosen by its outcome, so a mod's find gives the same warning. */
export function lookOfFind({ content }: Catalog, material: Material): FindLook {
  const find = content.discoveries.finds.find((each) => each.material === material.id);
  return find === undefined ? PLAIN_CHEST : FIND_LOOKS[find.effect];
}
