import type { VNode } from 'preact';
import type { Context } from '../../engine/context.ts';
import type { Feature } from '../../engine/feature.ts';
import { drawCorpses } from './corpses.ts';
import { drawEnemies } from './draw.ts';
import { drawPacks, packMarkers } from './packs.ts';

function WaveNotice({ context }: { context: Context }): VNode | null {
  const { status, me } = context.view;
  if (status.phase === 'warning') return <p class="banner alarm">A wave is coming!</p>;
  return status.phase === 'peak' && me.y > 0 ? <p class="banner">The wave is here</p> : null;
}

export const enemies: Feature = {
  draw(frame) {
    if (frame.view.status.phase === 'warning' && frame.view.me.y > 0) frame.shake(1.1);
    drawPacks(frame);
    drawEnemies(frame);
    drawCorpses(frame);
  },
  markers: ({ view }) => packMarkers(view),
  screen: { notices: WaveNotice },
};
