import type { Feature } from '../../tables/features.ts';
import { drawLanterns } from './draw.ts';
import { lanternMapMarks, lanternMarkers } from './marks.ts';
import { drawSieges, StandMeters } from './siege.tsx';

export const lanterns: Feature = {
  draw(frame) {
    drawLanterns(frame);
    drawSieges(frame);
  },
  markers: lanternMarkers,
  mapMarks: lanternMapMarks,
  screen: { notices: StandMeters },
};
