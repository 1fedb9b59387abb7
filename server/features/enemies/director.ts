// The director paces enemies: it cycles through rest, build-up, warning and peak, and sends the waves.

import { PHASES } from '../../../shared/features/enemies/state.ts';
import { difficultyOf } from '../../../shared/game/difficulty.ts';
import { TICKS_PER_SECOND, ticksIn } from '../../../shared/game/time.ts';
import { ROCK_ROWS, ROW_HEIGHT } from '../../../shared/hex/tile.ts';
import { announce } from '../../world/changes.ts';
import { crewWeight, takingPart } from '../../world/taking-part.ts';
import type { World } from '../../world/world.ts';
import { markWave } from './packs.ts';
import { isPeaceful, playersUnderground } from './spawning.ts';

/** With the whole crew nearly dead, pressure and the pace of the build-up fall to this share. */
const MERCY = 0.4;

/** Each dug tile brings the next wave nearer, less so in a large crew, whose size counts already. */
export function hearDigging(world: World, tiles: number): void {
  if (world.status.phase !== 'build') return;
  const { noiseSeconds } = world.catalog.balance.director;
  world.phaseTicks -= (tiles * noiseSeconds * TICKS_PER_SECOND) / Math.max(1, crewWeight(world, takingPart(world)));
}

/** Once a second, moves the cycle of rest, build-up, warning and peak on, and sets the pressure from it. */
export function runDirector(world: World): void {
  if (world.tick % TICKS_PER_SECOND !== 0) return;
  const { status } = world;
  const { director, player } = world.catalog.balance;
  const below = isPeaceful(world) ? [] : playersUnderground(world);
  const isWaveUnderWay = status.phase === 'warning' || status.phase === 'peak';
  if (below.length === 0 && !isWaveUnderWay) {
    status.pressure = 0;
    return;
  }
  const count = Math.max(1, below.length);
  const depth = below.reduce((sum, { y }) => sum + y, 0) / count / (ROCK_ROWS * ROW_HEIGHT);
  const health = Math.min(1, below.reduce((sum, { hp }) => sum + hp, 0) / count / player.hp);
  const mercy = MERCY + (1 - MERCY) * health;
  const gain = (1 + director.depthGain * depth) * (1 + director.crewGain * (count - 1)) * mercy;

  const pace = { rest: mercy, build: gain, warning: 1, peak: 1 }[status.phase];
  // A stand is a wave of its own, so the next one waits for it.
  if (isWaveUnderWay || !isStandHeld(world)) world.phaseTicks -= TICKS_PER_SECOND * pace;
  if (world.phaseTicks <= 0) beginNextPhase(world);

  const { restPressure, buildPressure, peakPressure } = director;
  const base = { rest: restPressure, build: buildPressure, warning: buildPressure, peak: peakPressure }[status.phase];
  status.pressure = Math.round(base * gain * difficultyOf(world).pressure * 10) / 10;
}

function isStandHeld(world: World): boolean {
  return [...world.stands.values()].some((stand) => stand.stalled !== 'empty');
}

function beginNextPhase(world: World): void {
  const phase = PHASES[(PHASES.indexOf(world.status.phase) + 1) % PHASES.length];
  world.status.phase = phase;
  world.phaseTicks = ticksIn(world.catalog.balance.director[`${phase}Seconds`]);
  if (phase !== 'warning') return;
  announce(world, { type: 'waveWarning' });
  markWave(world);
}

/** Starts a rest phase, as the reward for a newly lit lantern. */
export function beginRest(world: World): void {
  world.status.phase = 'rest';
  world.phaseTicks = ticksIn(world.catalog.balance.director.restSeconds);
}
