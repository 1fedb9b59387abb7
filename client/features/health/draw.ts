import { havenAt } from '../../../shared/features/travel/havens.ts';
import type { Crewmate } from '../../../shared/game/player.ts';
import { statsOf } from '../../../shared/game/stats.ts';
import type { Point } from '../../../shared/hex/plane.ts';
import { itemTint } from '../../engine/art/colour.ts';
import type { Tally } from '../../engine/drawing/floaters.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import type { Model } from '../../engine/models/model.ts';
import { lump, own, plain } from '../../engine/models/sculpting.ts';
import { HEALTH_SOUNDS } from './sounds.ts';

const MEAL: Model = [lump('drum', plain(0xf0e4c8), [0, -3, 0], [5, 7, 5]), lump('ball', own(), [0, 2, 0], [13, 7, 13])];
const HEALTH_COLOUR = 0x7fe08a;
/** Healing by less than this, such as the light's, shows no number. */
const NOTABLE_HP = 3;
const HEALING: Tally = { sign: '+', colour: '#9be09f', style: 'plain' };

/** Each digger as of the last frame in which they were on the screen. */
const seen = new WeakMap<Crewmate, { hp: number; meal: string; mealAt: number; seconds: number }>();

export function drawHealth(frame: Frame): void {
  const { view, overlay, effects, seconds } = frame;
  for (const { mate, at } of frame.diggers) {
    const { hp, meal } = mate;
    const last = seen.get(mate) ?? { hp, meal, mealAt: seconds, seconds };
    const mealAt = meal === last.meal ? last.mealAt : seconds;
    seen.set(mate, { hp, meal, mealAt, seconds });
    const fill = hp / statsOf(view.catalog, mate).maxHp;
    if (fill > 0 && fill < 1)
      overlay.draw('bar', at, { colour: HEALTH_COLOUR, radius: 12, breadth: 2.6, height: 62, fill });
    if (meal !== '') drawMeal(frame, meal, at, (seconds - mealAt) / view.catalog.balance.player.mealSeconds);
    if (seconds - last.seconds > 1 || hp === 0) continue;
    if (meal !== last.meal) effects.playAt(at, meal === '' ? HEALTH_SOUNDS.fed : HEALTH_SOUNDS.eating);
    const isResting = havenAt(view, mate) !== undefined && last.meal === '';
    if (hp - last.hp < NOTABLE_HP || last.hp === 0 || isResting) continue;
    // A number for every small heal on every digger would hide the fight.
    if (mate === view.me) effects.tally({ x: at.x + 26, y: at.y }, hp - last.hp, HEALING);
    effects.burst(at, { count: 6, tint: HEALTH_COLOUR, glows: true, size: 4, speed: 40 });
  }
}

function drawMeal({ view, foreground, overlay, seconds }: Frame, meal: string, at: Point, share: number): void {
  const bites = Math.min(2, Math.floor(share * 3));
  const pose = {
    tint: itemTint(view.catalog, meal),
    scale: 1.3 - 0.3 * bites,
    height: 22 + 2 * Math.sin(seconds * 20),
  };
  foreground.place(MEAL, { x: at.x, y: at.y + 11 }, pose);
  overlay.draw('ring', at, { colour: HEALTH_COLOUR, radius: 24, fill: Math.min(1, share) });
}
