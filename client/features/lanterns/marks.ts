import { nearestDarkHub, nextGoal } from '../../../shared/game/goal.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import type { Shape } from '../../art/shapes.ts';
import type { Marker } from '../../game/labels.ts';
import type { MapMark } from '../../ui/map/map-painter.ts';
import type { Shell } from '../../ui/shell.ts';

export const LANTERN_ICON: Shape = { d: 'M10 1h4v2l4 4H6l4-4zM7 8.500h10L15.500 19h-7zM6 20.500h12V23H6z' };
const DARK_LANTERN_ICON: Shape = { d: 'M12 2l5 5-1.500 12 2.500 3H6l2.500-3L7 7z', stroke: 2.4 };

export function lanternMarker({ terrain }: GameView, hub: number, text: string): Marker {
  const { hubs, heart } = terrain.generator.level;
  const [height, name] = hub === heart ? [120, 'The Heart'] : [84, text];
  return { key: `lantern ${hub}`, at: hubs[hub], height, text: name, colour: '#ffd27a', pointsFromAfar: true };
}

export function lanternMarkers({ view }: Shell): Marker[] {
  const { me, stands } = view;
  const markers = [...stands.keys()].map((hub) => lanternMarker(view, hub, `Hold lantern ${hub + 1}`));
  // A newcomer at camp has enough to look at.
  const nearest = me.picks.size > 0 || me.y > 0 ? nearestDarkHub(view, me) : -1;
  return nearest < 0 ? markers : [...markers, { ...lanternMarker(view, nearest, 'Dark lantern'), colour: '#a9bfff' }];
}

export function lanternMapMarks({ view }: Shell): MapMark[] {
  const { hubs, heart } = view.terrain.generator.level;
  const goal = nextGoal(view);
  return hubs.flatMap((at, hub) => {
    const isGoal = goal.type === 'lantern' && goal.hub === hub;
    if (view.lanterns[hub] === Lantern.sealed && !isGoal && hub !== heart) return [];
    const isLit = view.lanterns[hub] === Lantern.lit;
    const shape = isLit ? LANTERN_ICON : DARK_LANTERN_ICON;
    if (hub === heart) return { at, shape, colour: '#ff4f9a', label: 'The Heart' };
    return {
      at,
      shape,
      colour: isLit ? '#ffc247' : '#a9bfff',
      label: isLit ? `Lantern ${hub + 1}` : isGoal ? 'Next lantern' : 'Dark',
    };
  });
}
