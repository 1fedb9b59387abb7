import type { Feature } from '../../engine/feature.ts';
import { drawFinale } from '../victory/finale.ts';
import { drawLanterns } from './draw.ts';
import { drawHeaps } from './heaps.ts';
import { lanternMapMarks, lanternMarkers } from './marks.ts';
import { drawStands, StandMeters } from './stand.tsx';

export const lanterns: Feature = {
  draw(frame) {
    drawLanterns(frame);
    drawStands(frame);
    drawHeaps(frame);
    drawFinale(frame);
  },
  markers: lanternMarkers,
  mapMarks: lanternMapMarks,
  screen: { notices: StandMeters },
};
