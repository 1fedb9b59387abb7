import type { Crewmate } from '../../../shared/game/player.ts';
import { distance, HEADINGS, type Point } from '../../../shared/hex/plane.ts';
import { Use } from '../../../shared/protocol/input.ts';
import type { Session } from '../../../shared/replica/session.ts';
import { colourOf, crewColour } from '../../engine/art/colour.ts';
import { type Frame, turnToward } from '../../engine/drawing/frame.ts';
import type { Marker } from '../../engine/drawing/labels.ts';
import { sessionState } from '../../engine/session-state.ts';
import { lampOf } from '../../engine/terrain/lamps.ts';
import { drawWornCharms } from '../charms/draw.ts';
import { DIGGER, PICK } from './models.ts';

export const SWING_SECONDS = 0.3;

interface Look extends Point {
  yaw: number;
  walked: number;
  pace: number;
  swungAt: number;
}

/** How far the pick is through its swing, at a share of the swing's time: it falls fast and rises slowly. */
function swingCurve(share: number): number {
  return share >= 1 ? 0 : share < 0.25 ? share * 4 : (1 - share) / 0.75;
}

const looksOf = sessionState(() => new Map<number, Look>());
const position: Point = { x: 0, y: 0 };

/** A marker that goes with a player's figure. */
export function markerOver(session: Session, mate: Crewmate, text: string): Marker {
  return {
    key: `player ${mate.id}`,
    at: looksOf(session).get(mate.id) ?? mate,
    height: 70,
    text,
    colour: crewColour(mate.id),
  };
}

export function drawDiggers(frame: Frame): void {
  const { session, view, seconds, elapsed } = frame;
  const looks = looksOf(session);
  for (const id of looks.keys()) if (!view.crew.has(id)) looks.delete(id);
  for (const mate of view.crew.values()) {
    const at = session.playerPosition(mate.id, position);
    const look = looks.get(mate.id) ?? { ...at, yaw: 0, walked: 0, pace: 0, swungAt: -9 };
    const moved = distance(look, at);
    const facing = mate === view.me && mate.hp > 0 ? session.input.facing : mate.facing;
    looks.set(mate.id, Object.assign(look, at));
    look.walked += moved;
    look.pace += (Number(moved > 0.01) - look.pace) * Math.min(1, elapsed * 14);
    look.yaw = turnToward(look.yaw, (facing / HEADINGS) * 2 * Math.PI, elapsed * 22);
    if (mate.use !== Use.none && seconds - look.swungAt > SWING_SECONDS) look.swungAt = seconds;
    const lamp = lampOf(mate, look, frame.tick);
    if (frame.isOnScreen(look, lamp.radius)) frame.lights.push(lamp);
    if (frame.isOnScreen(look)) drawDigger(frame, mate, look);
  }
}

function drawDigger(frame: Frame, mate: Crewmate, look: Look): void {
  const { view, seconds, figures, ground, overlay } = frame;
  frame.diggers.push({ mate, at: look });
  const tint = colourOf(crewColour(mate.id));
  const stride = Math.sin(look.walked / 7) * look.pace;
  const act = swingCurve((seconds - look.swungAt) / SWING_SECONDS);
  const isDown = mate.hp === 0;
  const height = isDown ? 7 : Math.abs(stride) * 2 + Math.sin(seconds * 3 + mate.id) * 0.3;
  const flash = frame.flashOf(mate);
  const pose = { yaw: look.yaw, height, stride, act, lean: isDown ? -1.45 : act * 0.22 + look.pace * 0.08, flash };
  figures.place(DIGGER, look, { ...pose, tint });
  drawWornCharms(frame, mate, look, pose);
  const tool = view.catalog.tools.get(mate.tool);
  if (tool !== undefined && !isDown) figures.place(PICK, look, { ...pose, tint: colourOf(tool.colour) });
  ground.draw('shadow', look, { colour: 0, alpha: 0.4, radius: 13 });
  // Over everything, so that a player finds their digger in a crowd.
  if (mate === view.me && view.enemies.size > 0) overlay.draw('ring', look, { colour: tint, alpha: 0.9, radius: 18 });
  if (act > 0.3 && mate.use === Use.swing) {
    overlay.draw('ring', look, {
      colour: 0xfff3d0,
      alpha: 0.35 * act,
      radius: 34,
      height: 12,
      yaw: look.yaw + 0.75,
      fill: -0.26,
    });
  }
}
