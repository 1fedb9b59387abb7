import { CAMP_HAVEN, havenAt, havenTile, nearestHaven } from '../../shared/features/travel/havens.ts';
import { pursesOf, shortfall } from '../../shared/game/costs.ts';
import { type Goal, nearestDarkHub } from '../../shared/game/goal.ts';
import type { GameView } from '../../shared/game/view.ts';
import { centreOf, type Point } from '../../shared/hex/plane.ts';
import { offsetsWithin, tileUnder } from '../../shared/hex/tile.ts';
import { CAMP } from '../../shared/worldgen/camp.ts';

export interface Marker {
  key: string;
  at: Point;
  height: number;
  text: string;
  colour: string;
}

const SIGHT = offsetsWithin(20);

/** The places that a player should know the way to just now. */
export function findMarkers(view: GameView, goal: Goal): Marker[] {
  const { me, terrain, graves, stands } = view;
  const { level } = terrain.generator;
  const markers: Marker[] = [];
  const add = (key: string, at: Point, height: number, text: string, colour = '#ffd27a'): void =>
    void markers.push({ key, at, height, text, colour });

  for (const { id, tile, owner, name } of graves.values()) {
    if (owner === me.id) add(`own grave ${id}`, centreOf(tile), 44, 'Your gravestone', '#c9d6ff');
    else if (markers.length < 8) add(`grave ${id}`, centreOf(tile), 44, `${name} lies here`, '#9aa3bd');
  }
  const hubs = new Set([...stands.keys(), goal.type === 'lantern' ? goal.hub : -1]);
  if (me.picks.size > 0 || me.y > 0) hubs.add(nearestDarkHub(view, me));
  for (const hub of hubs) {
    if (hub >= 0)
      add(
        `hub ${hub}`,
        level.hubs[hub],
        hub === level.heart ? 120 : 84,
        hub === level.heart ? 'The Heart' : stands.has(hub) ? 'Hold the lantern' : 'Dark lantern',
      );
  }
  if (goal.type !== 'pick') return markers;

  const missing = shortfall(goal.cost, [...new Set([...pursesOf(view, me), view.stash])]);
  const haven = nearestHaven(view, me);
  if (missing === undefined && havenAt(view, me) === undefined)
    add('haven', haven === CAMP_HAVEN ? CAMP : centreOf(havenTile(view, haven)), 70, 'Craft here');
  const here = tileUnder(me.x, me.y);
  for (const prop of terrain.materials) {
    if ((prop?.kind !== 'tree' && prop?.kind !== 'boulder') || missing?.[prop.item ?? ''] === undefined) continue;
    const offset = SIGHT.find((step) => terrain.materialAt(here + step) === prop);
    if (offset !== undefined)
      add(prop.id, centreOf(here + offset), prop.kind === 'tree' ? 78 : 44, prop.name, '#ffffff');
  }
  return markers;
}
