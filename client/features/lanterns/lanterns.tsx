import type { VNode } from 'preact';
import type { Stand } from '../../../shared/features/lanterns/state.ts';
import { KINDLE_RANGE, lanternTerms } from '../../../shared/features/lanterns/terms.ts';
import { distance } from '../../../shared/hex/plane.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import type { Feature } from '../../tables/features.ts';
import type { Shell } from '../../ui/shell.ts';
import { Meter } from '../../ui/widgets.tsx';
import { nearestStands } from './advice.ts';
import { drawLanterns } from './draw.ts';
import { lanternMapMarks, lanternMarkers } from './marks.ts';

const STAND_TEXTS: Record<NonNullable<Stand['stalled']> | 'held', string> = {
  empty: 'Nobody is in the cavern',
  smothered: 'Smothered: beat them back!',
  held: 'Hold the cavern',
};

function StandMeter({ shell }: { shell: Shell }): VNode | null {
  const [, stand] = nearestStands(shell.view).at(0) ?? [];
  if (stand === undefined) return null;
  return (
    <Meter kind={stand.stalled ? 'stand stalled' : 'stand'} share={stand.progress}>
      {STAND_TEXTS[stand.stalled ?? 'held']}
    </Meter>
  );
}

export const lanterns: Feature = {
  draw: drawLanterns,
  prompts(shell) {
    const { terrain, catalog, me, lanterns: states } = shell.session.view;
    const { level } = terrain.generator;
    const hub = level.hubs.findIndex(
      (place, index) =>
        states[index] === Lantern.dark && distance(me, place) <= KINDLE_RANGE && terrain.isOpen(place.tile),
    );
    if (hub < 0) return [];
    const cost = lanternTerms(catalog, level, hub).fuel;
    return [{ command: 'interact', label: 'Light the lantern', cost, run: () => shell.act({ type: 'kindle', hub }) }];
  },
  markers: lanternMarkers,
  mapMarks: lanternMapMarks,
  screen: { notices: StandMeter },
};
