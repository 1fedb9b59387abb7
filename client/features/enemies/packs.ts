// Shows where packs, the groups of enemies that are about to come, will appear.

import type { Pack } from '../../../shared/features/enemies/state.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { centreOf, distanceToTile } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { TROUBLE_COLOUR } from '../../engine/art/colour.ts';
import { playToward } from '../../engine/audio/synth.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import type { Marker } from '../../engine/drawing/labels.ts';
import { sessionState } from '../../engine/session-state.ts';
import { WALL_HEIGHT } from '../../engine/terrain/space.ts';
import { CHEVRON, CRACKS } from './models/signs.ts';
import { ENEMY_SOUNDS } from './sounds.ts';
import { DANGER_COLOUR } from './warnings.ts';

/** A pack that starts further off than this is not marked for this player. */
const CONCERN = 28 * TILE_SIZE;
const MAX_SHOWN = 4;
/** How far from the digger the arrowheads lie that show where a pack comes from. */
const ARROW_DISTANCE = 2.4 * TILE_SIZE;

const heard = sessionState(() => ({ keys: [] as string[] }));
const keyOf = ({ tile, dueTick }: Pack): string => `pack ${tile} ${dueTick}`;

/** The packs that are about to come near the player, the soonest first. */
function packsNear({ status, me }: GameView): Pack[] {
  return status.packs
    .filter(({ tile }) => distanceToTile(me, tile) <= CONCERN)
    .sort((a, b) => a.dueTick - b.dueTick)
    .slice(0, MAX_SHOWN);
}

export function drawPacks({ session, view, figures, overlay, seconds, diggers }: Frame): void {
  const packs = packsNear(view);
  const me = diggers.find(({ mate }) => mate === view.me)?.at ?? view.me;
  const fresh = packs.find((pack) => !heard(session).keys.includes(keyOf(pack)));
  if (fresh !== undefined) playToward(me, centreOf(fresh.tile), ENEMY_SOUNDS.packComing);
  heard(session).keys = packs.map(keyOf);
  const beat = (seconds * 1.5) % 1;
  for (const { tile } of packs) {
    const at = centreOf(tile);
    const height = view.terrain.isOpen(tile) ? 0 : WALL_HEIGHT;
    figures.place(CRACKS, at, { scale: 2 + 0.2 * beat, height, yaw: tile, tint: DANGER_COLOUR });
    overlay.draw('glow', at, { colour: DANGER_COLOUR, radius: 60, height, alpha: 0.8 - 0.4 * beat });
    const toward = Math.atan2(at.y - me.y, at.x - me.x);
    for (const gap of [0, 12]) {
      const far = ARROW_DISTANCE + gap + 8 * beat;
      const arrow = { x: me.x + Math.cos(toward) * far, y: me.y + Math.sin(toward) * far };
      figures.place(CHEVRON, arrow, { scale: 12, height: WALL_HEIGHT + 2, yaw: toward, tint: 0xff8a60 });
    }
  }
}

export function packMarkers(view: GameView): Marker[] {
  return packsNear(view).map((pack) => ({
    key: keyOf(pack),
    at: centreOf(pack.tile),
    height: 60,
    text: pack.size === 1 ? '1 enemy coming' : `${pack.size} enemies coming`,
    colour: TROUBLE_COLOUR,
  }));
}
