import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Session } from '../../shared/replica/session.ts';
import { settings } from '../settings.ts';
import { ActionBar } from './hud/action-bar.tsx';
import { Banners } from './hud/banners.tsx';
import { Chat } from './hud/chat.tsx';
import { Corner } from './hud/corner.tsx';
import { GoalCard } from './hud/goal-card.tsx';
import { DebugReadout, Tooltip } from './hud/readouts.tsx';
import { Sticks } from './hud/sticks.tsx';
import { Panels } from './panels/panels.tsx';
import { Shell } from './shell.ts';

export function Play({ session }: { session: Session }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const labels = useRef<HTMLDivElement>(null);
  const [shell, setShell] = useState<Shell>();
  useLayoutEffect(() => {
    const made = new Shell(session, canvas.current as HTMLCanvasElement, labels.current as HTMLDivElement);
    setShell(made);
    // For the console and the browser tests. It holds nothing that the page was not sent anyway.
    Object.assign(window, { deepwick: made });
    return () => made.stop();
  }, [session]);

  const device = shell?.game.devices.device.value ?? '';
  return (
    <main class={`play ${device} ${settings.reducedMotion.value ? 'calm' : ''}`}>
      <canvas class="stage" ref={canvas} />
      <div class="labels" ref={labels} aria-hidden="true" />
      {shell && (
        <>
          {device === 'touch' && <Sticks shell={shell} />}
          <Tooltip shell={shell} />
          <GoalCard shell={shell} />
          <Corner shell={shell} />
          <Chat shell={shell} />
          <ActionBar shell={shell} />
          <Banners shell={shell} />
          <DebugReadout shell={shell} />
          <Panels shell={shell} />
        </>
      )}
    </main>
  );
}
