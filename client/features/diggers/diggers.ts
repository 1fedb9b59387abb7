// Draws the players' figures, which are called diggers.

import type { Crewmate } from '../../../shared/game/player.ts';
import { distance, HEADINGS, type Point } from '../../../shared/hex/plane.ts';
import { Use } from '../../../shared/protocol/input.ts';
import type { Session } from '../../../shared/replica/session.ts';
import { colourOf, crewColour, dimmed } from '../../engine/art/colour.ts';
import { type Frame, turnToward } from '../../engine/drawing/frame.ts';
import type { Marker } from '../../engine/drawing/labels.ts';
import type { Model } from '../../engine/models/model.ts';
import { sessionState } from '../../engine/session-state.ts';
import { lampOf } from '../../engine/terrain/lamps.ts';
import { drawWornCharms } from '../charms/draw.ts';
import { COMPANIONS, DIGGER, OWN_DIGGER, PICK, POINTER, SNORE } from './models.ts';

export const SWING_SECONDS = 0.3;
const SCALE = 1.2;
const FACING_SOUTH = Math.PI / 2;
/** With more enemies than this in view, or any in a stand, charms are put away, so that the bodies can be read. */
const CROWD = 2;

interface Look extends Point {
  yaw: number;
  walked: number;
  pace: number;
  swungAt: number;
  /** From 0 to 1: how much of their charms shows. */
  finery: number;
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
    height: 84,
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
    const look = looks.get(mate.id) ?? { x: at.x, y: at.y, yaw: 0, walked: 0, pace: 0, swungAt: -9, finery: 1 };
    const moved = distance(look, at);
    const facing = mate === view.me && mate.hp > 0 ? session.input.facing : mate.facing;
    looks.set(mate.id, look);
    look.x = at.x;
    look.y = at.y;
    look.walked += moved;
    look.pace += (Number(moved > 0.01) - look.pace) * Math.min(1, elapsed * 14);
    look.yaw = turnToward(look.yaw, (facing / HEADINGS) * 2 * Math.PI, elapsed * 22);
    if (mate.use !== Use.none && seconds - look.swungAt > SWING_SECONDS) look.swungAt = seconds;
    look.finery +=
      (Number(view.enemies.size <= (view.stands.size > 0 ? 0 : CROWD)) - look.finery) * Math.min(1, elapsed * 6);
    const lamp = lampOf(mate, look, frame.tick);
    if (frame.isOnScreen(look, lamp.radius)) frame.lights.push(lamp);
    if (frame.isOnScreen(look)) drawDigger(frame, mate, look);
  }
}

function modelOf({ view }: Frame, mate: Crewmate): Model {
  if (mate === view.me) return OWN_DIGGER;
  return mate.isCompanion ? COMPANIONS[mate.id % COMPANIONS.length] : DIGGER;
}

/** Someone who is away sits slumped and pale, and snores. */
function drawDozing(frame: Frame, mate: Crewmate, at: Point): void {
  const { figures, seconds } = frame;
  const lean = -0.55 + 0.06 * Math.sin(seconds * 1.6 + mate.id);
  const tint = dimmed(colourOf(crewColour(mate.id)), 0.55);
  figures.place(modelOf(frame, mate), at, {
    yaw: FACING_SOUTH + 0.5,
    scale: SCALE,
    height: -3,
    stride: 0,
    lean,
    tint,
    flash: 0.4,
  });
  for (const letter of [0, 1, 2]) {
    const age = (seconds * 0.35 + letter / 3) % 1;
    const scale = (6 + 8 * age) * Math.min(1, 6 * age, 6 - 6 * age);
    figures.place(SNORE, { x: at.x + 8 + 20 * age, y: at.y }, { height: 50 + 52 * age, scale });
  }
}

function drawDigger(frame: Frame, mate: Crewmate, look: Look): void {
  const { view, seconds, ground, overlay } = frame;
  const isOwn = mate === view.me;
  const isDown = mate.hp === 0;
  frame.diggers.push({ mate, at: look });
  ground.draw('shadow', look, { colour: 0, alpha: 0.45, radius: 15 });
  if (mate.isAway && !isOwn && !isDown) {
    drawDozing(frame, mate, look);
    return;
  }
  const figures = isOwn ? frame.foreground : frame.crew;
  const tint = colourOf(crewColour(mate.id));
  const stride = Math.sin(look.walked / 7) * look.pace;
  const act = swingCurve((seconds - look.swungAt) / SWING_SECONDS);
  const height = isDown ? 7 : Math.abs(stride) * 2 + Math.sin(seconds * 3 + mate.id) * 0.3;
  const lean = isDown ? -1.45 : act * 0.22 + look.pace * 0.08;
  const pose = { yaw: look.yaw, scale: SCALE, height, stride, act, lean };
  figures.place(modelOf(frame, mate), look, { ...pose, tint, flash: -0.4 * frame.flashOf(mate) });
  if (look.finery > 0.3) drawWornCharms(frame, figures, mate, look, { ...pose, scale: SCALE * look.finery });
  const tool = view.catalog.tools.get(mate.tool);
  if (tool !== undefined && !isDown) figures.place(PICK, look, { ...pose, tint: colourOf(tool.colour) });
  if (look.finery < 0.9) {
    ground.draw('ring', look, { colour: tint, alpha: 1 - look.finery, radius: 17 });
    const bob = 2 * Math.sin(seconds * 5);
    if (isOwn && view.crew.size > 1) figures.place(POINTER, look, { tint, height: 76 + bob, scale: 1 - look.finery });
  }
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
