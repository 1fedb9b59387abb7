import { z } from 'zod';
import { headingX, headingY, type Point } from '../../hex/plane.ts';
import { heading, playerOrNobody, whole } from '../../state/codecs.ts';

/** A sling stone or a gob of spit, on a straight course from where it was at tick `since`. */
export const shotCodec = z.object({
  id: whole,
  x: z.int(),
  y: z.int(),
  heading,
  unitsPerTick: whole.max(255),
  since: whole,
  hostile: z.boolean(),
});
export type Shot = z.output<typeof shotCodec>;

export const serverShotCodec = shotCodec.extend({
  damage: whole,
  untilTick: whole,
  shooter: playerOrNobody,
  /** The id of the enemy that spat it, or zero. */
  enemy: whole.default(0),
  /** How many ticks the shooter's screen was behind the World. It counts only until the shot first moves. */
  behindTicks: whole.default(0),
});
export type ServerShot = z.output<typeof serverShotCodec>;

export function shotPosition(shot: Shot, tick: number, out: Point): Point {
  const flown = Math.max(0, tick - shot.since) * shot.unitsPerTick;
  out.x = shot.x + headingX(shot.heading) * flown;
  out.y = shot.y + headingY(shot.heading) * flown;
  return out;
}
