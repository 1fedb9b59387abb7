import { guardianOf } from '../../../shared/features/lanterns/terms.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { distance } from '../../../shared/hex/plane.ts';
import { ROW_HEIGHT, TILE_SIZE } from '../../../shared/hex/tile.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import type { Danger, Mode, Mood } from './music.ts';

/** How far beyond its cavern a stand is the player's fight. */
const STAND_MARGIN = 20 * TILE_SIZE;

function dangerOf(view: GameView): Danger {
  const { me, status, stands, terrain, catalog } = view;
  const { hubs } = terrain.generator.level;
  const near = [...stands.keys()].filter((hub) => distance(me, hubs[hub]) < hubs[hub].r + STAND_MARGIN);
  if (near.some((hub) => guardianOf(view, hub) !== undefined)) return 'guardian';
  if (near.length > 0) return 'stand';
  const isWave = status.phase === 'warning' || status.phase === 'peak';
  return isWave && me.y / ROW_HEIGHT >= catalog.content.balance.spawning.daylightRows ? 'wave' : 'calm';
}

export function moodOf(view: GameView, mode: Mode): Mood {
  const litLanterns = Array.from(view.lanterns).filter((state) => state === Lantern.lit).length;
  return { mode, danger: dangerOf(view), litLanterns };
}
