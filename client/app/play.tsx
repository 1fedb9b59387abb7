// The screen on which the game is played: it starts the game for a session, and lays the HUD over it.

import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Session } from '../../shared/replica/session.ts';
import { Hud } from '../engine/hud/hud.tsx';
import { PanelDialog } from '../engine/hud/panel-dialog.tsx';
import { settings } from '../engine/settings.ts';
import { DebugReadout } from './debug/readout.tsx';
import { useNotices } from './notices.ts';
import { ReplayBar } from './replay/replay-bar.tsx';
import { Shell } from './shell.ts';
import { PANELS } from './tables/panels.ts';

function Overlay({ shell }: { shell: Shell }): VNode {
  const { dialog } = shell;
  useNotices(shell);
  return (
    <>
      <Hud context={shell}>
        <DebugReadout shell={shell} />
      </Hud>
      {shell.title.value && (
        <p class="scene-title" role="status">
          {shell.title.value}
        </p>
      )}
      {dialog && <PanelDialog key={dialog} context={shell} name={dialog} {...PANELS[dialog]} />}
    </>
  );
}

function Watching({ shell }: { shell: Shell }): VNode {
  // The page of a recording that another tab has taken over must still offer its way back in.
  void shell.view;
  return (
    <div class="watching">
      <div inert={shell.session.link.state !== 'closed'}>
        <Overlay shell={shell} />
      </div>
      <ReplayBar shell={shell} />
    </div>
  );
}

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

  const hudSize = settings.hudSize.value;
  useLayoutEffect(() => document.documentElement.style.setProperty('--hud-size', String(hudSize)), [hudSize]);

  const device = shell?.game.devices.device.value ?? '';
  return (
    <main class={`play ${device} ${settings.reducedMotion.value ? 'calm' : ''} ${shell?.title.value ? 'cleared' : ''}`}>
      <canvas class="viewport" ref={canvas} />
      <div class="labels" ref={labels} hidden={shell?.dialog !== undefined} aria-hidden="true" />
      {shell && (session.isWatching ? <Watching shell={shell} /> : <Overlay shell={shell} />)}
    </main>
  );
}
