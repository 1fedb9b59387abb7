import type { Feature } from '../../engine/feature.ts';
import { drawLanterns } from './draw.ts';
import { lanternMapMarks, lanternMarkers } from './marks.ts';
import { drawStands, heapMarkers, StandMeters, stragglerMarkers } from './stand.tsx';

export const lanterns: Feature = {
  draw(frame) {
    drawLanterns(frame);
    drawStands(frame);
  },
  markers: (context) => [...lanternMarkers(context), ...stragglerMarkers(context.view), ...heapMarkers(context.view)],
  mapMarks: lanternMapMarks,
  screen: { notices: StandMeters },
};
