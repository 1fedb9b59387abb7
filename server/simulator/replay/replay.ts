import type { Recording } from '../../recording/file.ts';
import { Playback } from '../../recording/playback.ts';
import { clearChanges } from '../../world/changes.ts';
import { type GameFigures, GameTally } from '../figures.ts';
import { type PlayerFigures, PlayerTally } from './players.ts';

/** `position` is in ticks from the start of the recording, and `tick` is the World's own. */
interface Moment {
  position: number;
  tick: number;
}

export interface ReplayReport extends GameFigures, Pick<Recording, 'version' | 'build' | 'isCutOff'> {
  /** Every hash was as the server had it, and no tick threw that had not thrown there. */
  matches: boolean;
  /** The ticks that were played. A rollback does not take any back. */
  ticks: number;
  hashesChecked: number;
  /** How often the server loaded the world again. */
  reloads: number;
  /** The first hash that differs, at which the replay ends. The cause lies after `lastGoodTick`. */
  firstDifference: (Moment & { lastGoodTick: number }) | null;
  /** What the server threw, and what the replay did there. */
  faults: (Moment & { recorded: string | null; thrown: string | null; stack: string | null })[];
  players: PlayerFigures[];
}

/** Plays a recording with no network, and checks it. Throws `UnreadableRecording`. */
export function replay(recording: Recording): ReplayReport {
  const playback = new Playback(recording);
  const [game, players] = [new GameTally(), new PlayerTally()];
  const faults: ReplayReport['faults'] = [];
  let firstDifference: ReplayReport['firstDifference'] = null;
  let [hashesChecked, reloads, lastGoodTick] = [0, 0, playback.world.tick];

  for (let played = playback.step(); played !== undefined; played = firstDifference ? undefined : playback.step()) {
    const { world, position } = playback;
    const { tick } = world;
    if (played.type === 'turn') {
      game.watch(world, played.turn);
      if (!('upheaval' in played.turn)) players.watch(world, position);
      clearChanges(world);
    } else if (played.type === 'loaded') {
      reloads++;
      lastGoodTick = tick;
      players.forgetWarnings();
    } else if (played.type === 'check') {
      hashesChecked++;
      players.noteRoundTrips(played.roundTrips);
      if (played.matches) lastGoodTick = tick;
      else firstDifference = { position, tick, lastGoodTick };
    } else {
      const { recorded = null, thrown } = played;
      faults.push({ position, tick, recorded, thrown: thrown?.message ?? null, stack: thrown?.stack ?? null });
      if (recorded === null) firstDifference = { position, tick, lastGoodTick };
    }
  }

  const { version, build, isCutOff } = recording;
  return {
    matches: firstDifference === null,
    ticks: playback.position,
    hashesChecked,
    firstDifference,
    faults,
    version,
    build,
    isCutOff,
    reloads,
    ...game.figures(playback.world),
    players: players.figures(),
  };
}
