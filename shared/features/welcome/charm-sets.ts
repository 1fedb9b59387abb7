import type { Descent } from '../../game/goal.ts';
import type { Self } from '../../game/player.ts';
import { type Charm, FAMILIES, type Family } from '../charms/content.ts';
import { worksFor } from '../charms/draft.ts';

export interface CharmSet {
  family: Family;
  charms: Charm[];
}

/** The hubs whose drafts were waiting when a player arrived, and still are. */
export function missedDrafts({ missed, drafted }: Self): number[] {
  return missed.filter((hub) => !drafted.includes(hub));
}

/** For a player who missed several drafts: a set for each family, with a charm for each draft, that family's first. */
export function charmSets(view: Descent, me: Self): CharmSet[] {
  const size = missedDrafts(me).length;
  if (size < 2) return [];
  const lacking = view.catalog.content.charms.filter(
    (charm) => !me.charms.includes(charm.id) && worksFor(view, me, charm),
  );
  return FAMILIES.flatMap((family) => {
    const kin = lacking.filter((charm) => charm.family === family);
    return kin.length === 0 ? [] : { family, charms: [...new Set([...kin, ...lacking])].slice(0, size) };
  });
}
