// What the goal card tells the player to do during a stand, which is the fight for a lantern.

import { cavernName } from '../../../shared/features/lanterns/names.ts';
import type { Stand } from '../../../shared/features/lanterns/state.ts';
import { pursesOf, shortfall } from '../../../shared/game/costs.ts';
import { nextGoal } from '../../../shared/game/goal.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf, distance, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import type { Advice } from '../../engine/advice.ts';
import { TROUBLE_COLOUR } from '../../engine/art/colour.ts';
import type { Context } from '../../engine/context.ts';
import type { Marker } from '../../engine/drawing/labels.ts';
import { adviseRepair } from '../crafting/advice.ts';
import { adviseOnGuardian } from '../guardians/advice.ts';
import { lanternMarker } from './marks.ts';
import { isUnderAttack, nearestStands } from './stand.tsx';

/** A player who is further than this beyond the cavern's rim is called to it. */
const AWAY = 8 * TILE_SIZE;

function nearest({ me }: GameView, tiles: readonly Tile[]): Point | undefined {
  return tiles.map(centreOf).sort((a, b) => distance(me, a) - distance(me, b))[0];
}

function adviseFeeding(view: GameView, { heaps }: Stand): Advice | undefined {
  const at = nearest(view, heaps);
  return (
    at && {
      title: 'Feed the lantern',
      hint: 'Cut a fallen heap loose: dig the tiles with dots.',
      markers: [{ key: 'heap', at, height: 60, text: 'Cut this', colour: '#ffd27a', pointsFromAfar: true }],
    }
  );
}

function adviseLastEnemies(view: GameView): Advice {
  const at = nearest(
    view,
    [...view.enemies.values()].map(({ to }) => to),
  );
  const marker = { key: 'straggler', height: 40, text: 'Straggler', colour: '#ffd27a' };
  return {
    title: 'Slay the last of them',
    hint: 'The fight goes on until they are dead.',
    markers: at && [{ ...marker, at, pointsFromAfar: true, hidesInSight: true }],
  };
}

function adviseWornPick(context: Context): Advice | undefined {
  const { view } = context;
  if (![...view.me.picks.values()].includes(0)) return undefined;
  const goal = nextGoal(view);
  const canRepair = goal.type === 'repair' && shortfall(goal.cost, pursesOf(view, view.me)) === undefined;
  return canRepair ? adviseRepair(context, goal) : undefined;
}

/** The single most pressing instruction for the player in a stand. */
function mostPressingAdvice(context: Context, hub: number, stand: Stand): Advice {
  const { view, session } = context;
  const { scene, stalled, flame } = stand;
  const { twoStars, threeStars } = view.catalog.balance.stands;
  const cavern = view.terrain.generator.level.hubs[hub];
  const lantern: Marker = { ...lanternMarker(view, hub, 'The lantern'), hidesInSight: true };
  if (stalled === 'empty' || distance(view.me, cavern) > cavern.r + AWAY) {
    const hint = stalled === 'empty' ? 'Nobody is there, and its lantern needs you.' : 'The crew is fighting there.';
    return { title: `Go to ${cavernName(view.terrain, hub)}`, hint, markers: [lantern], isUrgent: false };
  }
  const feedIf = (isDue: boolean): Advice | undefined => (isDue ? adviseFeeding(view, stand) : undefined);
  const advice =
    adviseWornPick(context) ??
    feedIf(scene === 'rockfall' || flame < twoStars) ??
    adviseOnGuardian(context) ??
    feedIf(flame < threeStars || (stalled === 'breather' && flame < 1));
  if (advice !== undefined) return advice;
  if (stalled === 'smothered') return adviseLastEnemies(view);
  if (scene === 'nest')
    return {
      ...adviseLastEnemies(view),
      title: 'Clear the nest',
      hint: 'Slay what lives here, and the lantern is lit.',
    };
  const alarm = { ...lantern, text: 'Under attack!', colour: TROUBLE_COLOUR };
  return {
    title: 'Defend the lantern',
    hint: 'Enemies in its cavern drain its flame.',
    markers: [isUnderAttack(session, hub) ? alarm : lantern],
  };
}

export function adviseStand(context: Context): Advice | undefined {
  const [hub, stand] = nearestStands(context.view).at(0) ?? [];
  return hub === undefined || stand === undefined
    ? undefined
    : { isUrgent: true, ...mostPressingAdvice(context, hub, stand) };
}
