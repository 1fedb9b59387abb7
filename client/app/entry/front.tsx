import type { ComponentChildren, VNode } from 'preact';
import icon from '../../engine/art/icon.svg';
import { Backdrop } from './backdrop.tsx';

/** The frame of every screen before the game. */
export function Front({ children, hasScene }: { children: ComponentChildren; hasScene: boolean }): VNode {
  return (
    <main class="front">
      {hasScene && <Backdrop />}
      <header>
        <img src={icon} alt="" />
        <h1>Deepwick</h1>
        <p>Dig deep together. Light the dark.</p>
      </header>
      <div class="card">{children}</div>
    </main>
  );
}
