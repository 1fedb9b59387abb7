import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { followAddress, followPageLife } from '../engine/net/entry.ts';
import { screen } from '../engine/net/screens.ts';
import { Front } from './entry/front.tsx';
import { Asked, Invited, LinkOffer, Returning } from './entry/invited.tsx';
import { RefusedNotice } from './entry/refused.tsx';
import { Start } from './entry/start.tsx';
import { Play } from './play.tsx';

function hasWebGl2(): boolean {
  const context = document.createElement('canvas').getContext('webgl2');
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  return context !== null;
}

export function App(): VNode {
  const [canDraw] = useState(hasWebGl2);
  useEffect(() => {
    if (!canDraw) return;
    followPageLife();
    void followAddress();
  }, [canDraw]);

  const hasScene = useRef(false);
  const now = screen.value;
  // Once a form has been shown, the title scene stays behind every later screen until play begins.
  hasScene.current = now.name !== 'playing' && (hasScene.current || now.name !== 'waiting');
  if (now.name === 'playing') return <Play session={now.session} />;
  if (!canDraw) {
    return (
      <Front hasScene={false}>
        <h2>This browser cannot draw the game</h2>
        <p role="alert">
          Deepwick needs WebGL2. Turn on hardware acceleration in the browser's settings, or open the link in a current
          Chrome, Firefox or Safari.
        </p>
      </Front>
    );
  }
  return (
    <Front hasScene={hasScene.current}>
      {now.name === 'start' && <Start {...now} />}
      {now.name === 'waiting' && (
        <p class="waiting" role="status">
          {now.text}
        </p>
      )}
      {now.name === 'invited' && <Invited {...now} />}
      {now.name === 'returning' && <Returning {...now} />}
      {now.name === 'asked' && <Asked {...now} />}
      {now.name === 'link' && <LinkOffer {...now} />}
      {now.name === 'refused' && <RefusedNotice {...now} />}
    </Front>
  );
}
