import { cavernName } from '../../shared/features/lanterns/names.ts';
import type { Timeline, TimelineMark } from '../../shared/protocol/socket/replay.ts';
import { clearChanges } from '../world/changes.ts';
import type { World } from '../world/world.ts';
import type { Recording } from './file.ts';
import { type Keyframe, Playback, type Played } from './playback.ts';

const MAX_MARKS = 2000;

type Mark = Omit<TimelineMark, 'position'>;

function marksOf(played: Played, { changes, players, terrain }: World): Mark[] {
  if (played.type === 'loaded') return [{ kind: 'reload', text: 'The server loaded the world again' }];
  if (played.type === 'fault')
    return [{ kind: 'fault', text: `A tick threw: ${played.thrown?.message ?? played.recorded}` }];
  if (played.type === 'check')
    return played.matches ? [] : [{ kind: 'fault', text: 'From here it differs from what was played' }];
  const marks = changes.downs.map(
    ({ player, cause }): Mark => ({ kind: 'down', player, text: `${players.get(player)?.name} went down: ${cause}` }),
  );
  for (const event of changes.crewEvents) {
    if (event.type === 'lanternLit')
      marks.push({ kind: 'lantern', text: `Lantern lit in ${cavernName(terrain, event.hub)}` });
    else if (event.type === 'ritualHeld') marks.push({ kind: 'ritual', text: 'A ritual' });
    else if (event.type === 'collapsed') marks.push({ kind: 'ritual', text: 'A collapse' });
  }
  return marks;
}

/** Plays a recording through once, up to the first hash that differs. It ends where anyone was last in the World. */
export function scanRecording(recording: Recording): { timeline: Timeline; keyframes: Keyframe[] } {
  const playback = new Playback(recording);
  const timeline: Timeline = { end: 0, marks: [] };
  const keyframes: Keyframe[] = [];
  for (let played = playback.step(); played !== undefined; played = playback.step()) {
    const { world, position } = playback;
    for (const mark of marksOf(played, world))
      if (timeline.marks.length < MAX_MARKS) timeline.marks.push({ position, ...mark });
    clearChanges(world);
    if (played.type === 'check' && !played.matches) break;
    if (played.type === 'turn' && world.crew.size > 0) timeline.end = position;
    const keyframe = playback.keyframe();
    if (keyframe !== undefined) keyframes.push(keyframe);
  }
  return { timeline, keyframes };
}
