// The markers that point to lanterns, on the screen and on the maps.

import { familyOf } from '../../../shared/features/charms/draft.ts';
import { cavernName } from '../../../shared/features/lanterns/names.ts';
import { standRecordOf, starsInWords } from '../../../shared/features/lanterns/stars.ts';
import { sceneOf } from '../../../shared/features/lanterns/terms.ts';
import { CAMP_HAVEN } from '../../../shared/features/travel/havens.ts';
import { flameReachOf } from '../../../shared/features/wick/reach.ts';
import { nearestDarkHub, nextGoal } from '../../../shared/game/goal.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import { FAMILY_LOOKS } from '../../engine/art/families.ts';
import type { Shape } from '../../engine/art/shapes.ts';
import type { Context } from '../../engine/context.ts';
import type { Marker } from '../../engine/drawing/labels.ts';
import type { MapMark } from '../../engine/map-marks.ts';
import { glowColourOf, HEART_COLOUR, PLAIN_GLOW } from './glow.ts';

const LANTERN_ICON: Shape = { d: 'M10 1h4v2l4 4H6l4-4zM7 8.500h10L15.500 19h-7zM6 20.500h12V23H6z' };
const DARK_HEART_ICON: Shape = { d: 'M12 2l5 5-1.500 12 2.500 3H6l2.500-3L7 7z', stroke: 2.4 };

export function lanternMarker({ terrain }: GameView, hub: number, text: string): Marker {
  const { hubs, heart } = terrain.generator.level;
  const [height, name] = hub === heart ? [270, 'The Heart'] : [186, text];
  return { key: `lantern ${hub}`, at: hubs[hub], height, text: name, colour: '#ffd27a', pointsFromAfar: true };
}

export function lanternMarkers({ view }: Context): Marker[] {
  const { me } = view;
  // No lantern is marked while the player is at camp, to keep a newcomer's screen simple.
  const nearest = me.picks.size > 0 || me.y > 0 ? nearestDarkHub(view, me) : -1;
  if (nearest < 0) return [];
  const marker = lanternMarker(
    view,
    nearest,
    `${sceneOf(view, nearest) === 'stand' ? FAMILY_LOOKS[familyOf(view.terrain, nearest)].name : 'Dark'} lantern`,
  );
  return [{ ...marker, colour: glowColourOf(view, nearest) }];
}

/** A sealed cavern shows once a flame carries to it, so that the crew can choose among them by their charms. */
export function lanternMapMarks({ view }: Context): MapMark[] {
  const { terrain, lanterns } = view;
  const { hubs, heart } = terrain.generator.level;
  const reach = flameReachOf(view);
  const flames = [CAMP_HAVEN, ...hubs.keys()].filter(
    (haven) => haven === CAMP_HAVEN || lanterns[haven] === Lantern.lit,
  );
  const goal = nextGoal(view);
  return hubs.flatMap((at, hub) => {
    const isLit = lanterns[hub] === Lantern.lit;
    const isGoal = goal.type === 'lantern' && goal.hub === hub;
    const { stars } = standRecordOf(view, hub);
    const earned = stars > 0 ? ` ${starsInWords(stars)}` : '';
    if (hub === heart)
      return { at, shape: isLit ? LANTERN_ICON : DARK_HEART_ICON, colour: HEART_COLOUR, label: `The Heart${earned}` };
    if (isLit) return { at, shape: LANTERN_ICON, colour: '#fff3d0', label: cavernName(terrain, hub) + earned };
    if (lanterns[hub] === Lantern.sealed && !isGoal && !flames.some((haven) => reach.carriesTo(haven, hub))) return [];
    if (sceneOf(view, hub) !== 'stand')
      return {
        at,
        shape: LANTERN_ICON,
        colour: PLAIN_GLOW,
        label: isGoal
          ? `Next: ${cavernName(terrain, hub)}`
          : view.stands.has(hub)
            ? cavernName(terrain, hub)
            : 'Dark lantern',
      };
    const { shape, colour, name } = FAMILY_LOOKS[familyOf(terrain, hub)];
    return { at, shape, colour, label: isGoal ? `Next: ${cavernName(terrain, hub)}, ${name}` : name };
  });
}
