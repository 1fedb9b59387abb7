import type { Feature } from '../../engine/feature.ts';
import { drawLanterns } from './draw.ts';
import { lanternMapMarks, lanternMarkers } from './marks.ts';
import { drawStands, StandMeters } from './stand.tsx';

export const lanterns: Feature = {
  draw(frame) {
    drawLanterns(frame);
    drawStands(frame);
  },
  markers: lanternMarkers,
  mapMarks: lanternMapMarks,
  screen: { notices: StandMeters },
};
