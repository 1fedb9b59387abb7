import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { ticksIn } from '../../../shared/game/time.ts';
import { fetchReply } from '../../../shared/protocol/api-client.ts';
import {
  type PlaybackChange,
  type PlaybackState,
  SPEEDS,
  type Timeline,
  type TimelineMark,
} from '../../../shared/protocol/socket/replay.ts';
import { playTime } from '../../../shared/wording.ts';
import { ownCredentials } from '../../engine/net/entry.ts';
import { server } from '../../engine/net/server.ts';
import type { Shell } from '../shell.ts';
import './replay.css';

const POLL_MS = 250;
/** A jump to a mark lands this long before it, to show how it came about. */
const LEAD_TICKS = ticksIn(5);
const SKIP_TICKS = ticksIn(10);

function ask<Reply>(path: 'replay' | 'timeline', change: PlaybackChange = {}): Promise<Reply> {
  return fetchReply(server, path, { method: 'POST', body: JSON.stringify({ ...change, key: ownCredentials().key }) });
}

interface PlaybackControl {
  state?: PlaybackState;
  timeline?: Timeline;
  trouble: string;
  change(change: PlaybackChange): void;
}

function usePlayback({ session }: Shell): PlaybackControl {
  const [state, setState] = useState<PlaybackState>();
  const [timeline, setTimeline] = useState<Timeline>();
  const [trouble, setTrouble] = useState('');
  const asked = useRef({ count: 0, isAwaited: false }).current;
  async function change(wanted: PlaybackChange): Promise<void> {
    const mine = ++asked.count;
    asked.isAwaited = true;
    setState((known) => known && { ...known, ...wanted });
    const answer = await ask<PlaybackState>('replay', wanted).catch((error: Error) => error);
    if (mine !== asked.count) return;
    asked.isAwaited = false;
    setTrouble(answer instanceof Error ? answer.message : '');
    if (answer instanceof Error) return;
    session.playbackSpeed = answer.speed;
    setState(answer);
  }
  useEffect(() => {
    ask<Timeline>('timeline').then(setTimeline, ({ message }: Error) => setTrouble(message));
    const timer = setInterval(() => asked.isAwaited || change({}), POLL_MS);
    return () => clearInterval(timer);
  }, [session]);
  return { state, timeline, trouble, change };
}

function Controls({ shell, state, timeline, change }: Required<PlaybackControl> & { shell: Shell }): VNode {
  const { end, marks } = timeline;
  /** The position under the pointer, while the timeline is being dragged. */
  const [dragged, setDragged] = useState<number>();
  const jump = (position: number, player?: number): void =>
    change({ position: Math.max(0, Math.min(end, position)), ...(player !== undefined && { player }) });
  const jumpToMark = ({ position, player }: TimelineMark): void => jump(position - LEAD_TICKS, player);
  const toggle = (): void => change({ isPaused: !state.isPaused, ...(state.position >= end && { position: 0 }) });
  useEffect(() => {
    const keys: Record<string, () => void> = {
      ' ': toggle,
      ArrowLeft: () => jump(state.position - SKIP_TICKS),
      ArrowRight: () => jump(state.position + SKIP_TICKS),
    };
    // This listens before the game does, which would take these keys for walking and digging.
    const onKey = (event: KeyboardEvent): void => {
      event.stopImmediatePropagation();
      const isForControl =
        event.target instanceof Element && event.target.matches(event.key === ' ' ? 'button, select' : 'select');
      if (isForControl || !Object.hasOwn(keys, event.key)) return;
      event.preventDefault();
      if (!event.repeat) keys[event.key]();
    };
    addEventListener('keydown', onKey, true);
    return () => removeEventListener('keydown', onKey, true);
  });
  return (
    <>
      <div class="timeline">
        <div class="marks" aria-hidden="true">
          {marks.map((mark, index) => (
            <button
              key={index}
              type="button"
              tabIndex={-1}
              class={`mark-${mark.kind}`}
              style={{ left: `${Math.min(100, (100 * mark.position) / end)}%` }}
              title={`${playTime(mark.position)} ${mark.text}`}
              onClick={() => jumpToMark(mark)}
            />
          ))}
        </div>
        <input
          type="range"
          aria-label="Timeline"
          aria-valuetext={playTime(state.position)}
          max={end}
          value={dragged ?? state.position}
          onInput={(event) => setDragged(event.currentTarget.valueAsNumber)}
          onChange={(event) => {
            jump(event.currentTarget.valueAsNumber);
            setDragged(undefined);
          }}
        />
      </div>
      <button type="button" class="primary" data-repeats onClick={toggle}>
        {state.isPaused ? 'Play' : 'Pause'}
      </button>
      <span class="time">
        {playTime(dragged ?? state.position)} <small>/ {playTime(end)}</small>
      </span>
      <select
        aria-label="Speed"
        value={state.speed}
        onChange={(event) => change({ speed: SPEEDS[event.currentTarget.selectedIndex] })}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <select
        class="wide"
        aria-label="Follow"
        value={state.player}
        onChange={(event) => change({ player: Number(event.currentTarget.value) })}
      >
        {[...shell.view.crew.values()].map(({ id, name }) => (
          <option key={id} value={id}>
            Follow {name}
          </option>
        ))}
      </select>
      <select
        class="wide"
        aria-label="Jump to"
        value=""
        disabled={marks.length === 0}
        onChange={(event) => jumpToMark(marks[event.currentTarget.selectedIndex - 1])}
      >
        <option value="" disabled>
          Jump to…
        </option>
        {marks.map(({ position, text }, index) => (
          <option key={index} value={index}>
            {playTime(position)} {text}
          </option>
        ))}
      </select>
    </>
  );
}

/** The controls of a recording that is being watched. */
export function ReplayBar({ shell }: { shell: Shell }): VNode {
  const { state, timeline, trouble, change } = usePlayback(shell);
  return (
    <section class="replay-bar" aria-label="Recording">
      {trouble ? (
        <p role="alert">{trouble}</p>
      ) : (
        state && timeline && <Controls {...{ shell, state, timeline, trouble, change }} />
      )}
    </section>
  );
}
