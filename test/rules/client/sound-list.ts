import { SOUNDS } from '../../../client/engine/audio/sounds.ts';
import { CHARM_SOUNDS } from '../../../client/features/charms/sounds.ts';
import { CUT_SOUNDS, comingLoose, oreArriving, ringNote, shatter } from '../../../client/features/cutting/sounds.ts';
import { CRUMBLE, STRIKES } from '../../../client/features/digging/sounds.ts';
import { FIND_SOUNDS } from '../../../client/features/discoveries/sounds.ts';
import { ENEMY_SOUNDS, enemySound } from '../../../client/features/enemies/sounds.ts';
import { HEALTH_SOUNDS } from '../../../client/features/health/sounds.ts';
import { LANTERN_SOUNDS, lanternStruck } from '../../../client/features/lanterns/sounds.ts';
import { TWIST_SOUNDS } from '../../../client/features/twists/sounds.ts';
import { WICK_SOUNDS } from '../../../client/features/wick/sounds.ts';
import { content } from '../../support/world.ts';

export const MOMENTS = ['windup', 'hurt', 'death', 'surfacing'];

const tables = {
  SOUNDS,
  CUT_SOUNDS,
  WICK_SOUNDS,
  ENEMY_SOUNDS,
  LANTERN_SOUNDS,
  CHARM_SOUNDS,
  HEALTH_SOUNDS,
  TWIST_SOUNDS,
  FIND_SOUNDS,
  STRIKES,
};

/** As pairs of a name and a sound. One that is a function of something is here at its extremes. */
export const EVERY_SOUND = [
  ...[1, 6, 11, 12, 15, 200].map((count) => [`ring ${count}`, ringNote(count)]),
  ['coming loose', comingLoose()],
  ...[
    [1, 0],
    [7, 1],
    [127, 9],
  ].map(([tiles, lodes]) => [`shatter ${tiles}`, shatter(tiles, lodes)]),
  ...[1, 500].map((count) => [`ore ${count}`, oreArriving(count)]),
  ...[0, 1].map((flame) => [`lantern struck ${flame}`, lanternStruck(flame)]),
  ['crumble', CRUMBLE],
  ...Object.entries(tables).flatMap(([table, sounds]) =>
    Object.entries(sounds).map(([name, sound]) => [`${table}.${name}`, sound]),
  ),
  ...content.enemies.flatMap((kind) => MOMENTS.map((moment) => [`${kind.id} ${moment}`, enemySound(kind, moment)])),
];

export const secondsOf = (sound) => Math.max(...sound.map(({ delay = 0, seconds }) => delay + seconds));
