import type { Feature } from '../../app/tables/features.ts';
import { drawLanterns } from './draw.ts';
import { lanternMapMarks, lanternMarkers } from './marks.ts';
import { drawSieges, StandMeters, stragglerMarkers } from './stand.tsx';

export const lanterns: Feature = {
  draw(frame) {
    drawLanterns(frame);
    drawSieges(frame);
  },
  markers: (shell) => [...lanternMarkers(shell), ...stragglerMarkers(shell.view)],
  mapMarks: lanternMapMarks,
  screen: { notices: StandMeters },
};
