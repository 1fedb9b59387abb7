import { distance, lerp, type Point } from '../../../shared/hex/plane.ts';
import type { Session } from '../../../shared/replica/session.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import { SPARK } from '../../engine/models/particle-models.ts';
import { sessionState } from '../../engine/session-state.ts';

interface Nugget extends Point {
  tint: number;
  /** Seconds since the nugget was thrown up. */
  age: number;
  /** For this long a nugget flies up and outward, before it heads for its first stop. */
  hangSeconds: number;
  drift: Point;
  /** The places that the nugget has yet to pass. They are read each frame, so one can be a moving digger. */
  stops: Point[];
}

const MAX_NUGGETS = 120;
/** In world units a second: how fast a nugget sets off, how much faster it gets each second, and its limit. */
const PACE = { first: 140, gain: 900, most: 620 };

const flying = sessionState(() => ({ nuggets: [] as Nugget[] }));

/** Throws nuggets up from a place. They then fly from stop to stop, and are gone at the last. */
export function throwOre(session: Session, from: Point, tint: number, count: number, stops: Point[]): void {
  const { nuggets } = flying(session);
  for (let made = 0; made < count && nuggets.length < MAX_NUGGETS && !document.hidden; made++) {
    const angle = Math.random() * 2 * Math.PI;
    const drift = { x: Math.cos(angle) * 55, y: Math.sin(angle) * 55 };
    nuggets.push({ ...from, tint, age: 0, hangSeconds: 0.3 + Math.random() * 0.35, drift, stops: [...stops] });
  }
}

function fly(nugget: Nugget, elapsed: number): void {
  const flown = nugget.age - nugget.hangSeconds;
  const [stop] = nugget.stops;
  const stride = Math.min(PACE.most, PACE.first + PACE.gain * flown) * elapsed;
  const gap = distance(nugget, stop);
  nugget.age += elapsed;
  if (flown < 0)
    Object.assign(nugget, { x: nugget.x + nugget.drift.x * elapsed, y: nugget.y + nugget.drift.y * elapsed });
  else if (gap <= stride) Object.assign(nugget, { x: stop.x, y: stop.y }).stops.shift();
  else Object.assign(nugget, { x: lerp(nugget.x, stop.x, stride / gap), y: lerp(nugget.y, stop.y, stride / gap) });
}

export function drawFlyingOre({ session, elapsed, figures, overlay }: Frame): void {
  const state = flying(session);
  for (const nugget of state.nuggets) {
    fly(nugget, elapsed);
    const { age, hangSeconds, tint } = nugget;
    const height = 20 + 34 * Math.sin(Math.PI * Math.min(1, age / (2 * hangSeconds)));
    figures.place(SPARK, nugget, { height, tint, yaw: age * 12, scale: 12, flash: 0.12 });
    overlay.draw('glow', nugget, { colour: 0xffd27a, alpha: 0.25, radius: 15, height });
  }
  state.nuggets = state.nuggets.filter(({ stops }) => stops.length > 0);
}
