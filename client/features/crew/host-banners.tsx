import type { VNode } from 'preact';
import type { Context } from '../../engine/context.ts';
import { sessionState } from '../../engine/session-state.ts';

/** How long an announcement's banner shows: enough to read a long one in a fight. The text stays in the chat. */
const ANNOUNCEMENT_MS = 15_000;

/** It is kept outside the banner, which is made anew each time that a panel opens or closes. */
const announcement = sessionState((session) => {
  const latest = { text: '', untilMs: 0 };
  session.onNotice((notice) => {
    if (notice.type === 'announced')
      Object.assign(latest, { text: notice.text, untilMs: performance.now() + ANNOUNCEMENT_MS });
  });
  return latest;
});

function timeLeft(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return seconds > 90 ? `${Math.round(seconds / 60)} min` : `${seconds} s`;
}

/** The host's latest announcement, and the countdown to a stop. */
export function HostBanners({ context }: { context: Context }): VNode {
  void context.view; // Reading the view subscribes this component to its updates.
  const { session } = context;
  const announced = announcement(session);
  const nowMs = performance.now();
  return (
    <>
      {nowMs < announced.untilMs && (
        <p class="banner from-host" role="status">
          The host: <bdi>{announced.text}</bdi>
        </p>
      )}
      {session.stopsAtMs !== undefined && (
        <p class="banner from-host" role="timer">
          The server stops in {timeLeft(session.stopsAtMs - nowMs)}. Your world will be saved.
        </p>
      )}
    </>
  );
}
